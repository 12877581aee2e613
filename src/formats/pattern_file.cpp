#include "formats/pattern_file.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/built_in.hpp"
#include "formats/codecs.hpp"
#include "formats/header.hpp"

namespace teralife {
namespace {

bool holdsOnly(std::string_view line, std::string_view characters) {
    return line.find_first_not_of(characters) == std::string_view::npos;
}

/// Headerless RLE must show one of its marks soon, or a word such as "boo" would be a pattern.
bool continuesAsRle(std::string_view line, Input& input) {
    constexpr int linesToTry = 1000;
    for (int tried = 0; tried < linesToTry; ++tried) {
        if (!holdsOnly(line.substr(0, line.find('!')), "0123456789bo.A$ \t")) return false;
        if (line.find_first_of("$!") != std::string_view::npos) return true;
        const auto next = input.nextLine();
        if (!next) return false;
        line = *next;
    }
    return true;
}

std::string_view detectTextFormat(Input& input) {
    std::string_view declared;
    bool hasHashLines = false;
    bool hasBangLines = false;
    while (const auto next = input.nextLine()) {
        const std::string line(trimmed(*next));
        const std::string start = lowered(withoutSpaces(line.substr(0, 16)));
        if (start.starts_with("[m2]")) return "macrocell";
        if (start.starts_with("#mcell")) return "mcell";
        if (start.starts_with("#life1.05")) declared = "life-1.05";
        if (start.starts_with("#life1.06")) declared = "life-1.06";
        hasHashLines = hasHashLines || line.starts_with('#');
        hasBangLines = hasBangLines || line.starts_with('!');
        if (line.empty() || line.starts_with('#') || line.starts_with('!')) continue;

        if (isRleHeader(line)) return "rle";
        if (isApgcode(line)) return "apgcode";
        if (parsePoint(line)) return "life-1.06";
        const bool isPicture = holdsOnly(line, ".O*o \t");
        if (!declared.empty()) return isPicture ? "life-1.05" : declared;
        const std::uint64_t lineNumber = input.lineNumber();
        if (!hasBangLines && continuesAsRle(line, input)) return "rle";
        if (isPicture || hasBangLines) return hasHashLines ? "life-1.05" : "plaintext";

        input.rewind();
        while (input.lineNumber() < lineNumber) input.nextLine();
        throw Error("{} is not the start of a pattern in any supported format", inQuotes(line));
    }
    if (declared.empty()) throw Error("there is no pattern in it");
    return declared;
}

std::string_view detectFormat(Input& input) {
    const std::string_view magic = input.peek(4);
    if (magic == "\x89PNG") return "png";
    if (magic == "PK\x03\x04") throw Error("zip archives are not supported; unpack it first");
    if (magic.size() > 2 && magic[0] == 'P' && holdsOnly(magic.substr(2, 1), " \t\r\n#")) {
        if (magic[1] == '1' || magic[1] == '4') return "pbm";
        if (isDigit(magic[1])) throw Error("of the Netpbm formats, only PBM is supported");
    }
    input.startText();
    input.mark();
    const std::string_view format = detectTextFormat(input);
    input.rewind();
    return format;
}

void requireRoom(const StagedFile& file, const std::string& path, Size image) {
    requireImageSize(image);
    if (extensionOf(path) == ".pbm") file.requireSpace(image.area() / 8, "use .rle or .pbm.gz");
}

std::optional<std::string> describeLoss(const Pattern& pattern, const Format& format) {
    if (format.isImage() && !pattern.bounds) return "an image opens as a bounded board of its size";
    if (format.name != "plaintext" && format.name != "life-1.06") return std::nullopt;
    std::string lost;
    if (pattern.rule != Rule()) lost = "the rule";
    if (pattern.bounds) lost += lost.empty() ? "the bounds" : " or the bounds";
    if (lost.empty()) return std::nullopt;
    return fmt::format("{} cannot hold {} ({}); .rle and .mc can", format.name, lost,
                       pattern.ruleWithBounds());
}

}  // namespace

const std::vector<Format>& formats() {
    static const std::vector<Format> all{
        {"rle", {".rle"}, readRle, writeRle},
        {"plaintext", {".cells", ".txt"}, readPlaintext, writePlaintext},
        {"life-1.05", {}, readLife105, nullptr},
        {"life-1.06", {".lif", ".life"}, readLife106, writeLife106},
        {"macrocell", {".mc"}, readMacrocell, writeMacrocell},
        {"mcell", {}, readMcell, nullptr},
        {"apgcode", {}, readApgcode, nullptr},
        {"pbm", {".pbm"}, readPbm, writePbm},
        {"png", {".png"}, readPng, writePng},
    };
    return all;
}

const Format& formatNamed(std::string_view name) {
    return *std::ranges::find(formats(), name, &Format::name);
}

LoadedPattern readPattern(Input input) {
    try {
        const Format& format = formatNamed(detectFormat(input));
        LoadedPattern loaded{format.read(input), format.name};
        loaded.mark = takeCheckpointMark(loaded.pattern);
        if (loaded.mark) loaded.mark->verify(loaded.pattern.cells->hash());
        return loaded;
    } catch (const Error& cause) {
        if (input.lineNumber() == 0) throw Error("{}: {}", input.name(), cause.what());
        throw Error("{}, line {}: {}", input.name(), input.lineNumber(), cause.what());
    }
}

LoadedPattern loadPattern(const std::string& source, const Progress& progress) {
    std::error_code unreadable;
    if (source != "-" && !std::filesystem::exists(source, unreadable) && !unreadable) {
        if (isApgcode(source)) return readPattern(Input::fromBytes(source, source));
        const BuiltIn* builtIn = findBuiltIn(source);
        if (builtIn == nullptr) throw Error("{}: no such file or built-in pattern", source);
        return {builtIn->pattern(), "built-in"};
    }
    return readPattern(Input::open(source, progress));
}

const Format* formatOfExtension(const std::string& path) {
    if (path == "-") return &formatNamed("rle");
    const std::filesystem::path name = path;
    const std::string extension = extensionOf(extensionOf(name) == ".gz" ? name.stem() : name);
    for (const Format& format : formats()) {
        if (std::ranges::count(format.extensions, extension) != 0) return &format;
    }
    return nullptr;
}

const Format& formatFor(const std::string& path) {
    if (const Format* format = formatOfExtension(path)) return *format;
    std::string known;
    for (const Format& format : formats()) {
        if (format.write != nullptr) known += fmt::format(" {}", format.extensions.front());
    }
    throw UsageError("{}: the extension chooses the format, and must be one of{}", path, known);
}

void checkSavable(const std::string& path, const std::optional<Bounds>& bounds,
                  const Format* chosen) {
    const Format& format = chosen != nullptr ? *chosen : formatFor(path);
    // Opening a pipe twice would end its reader.
    if (std::error_code ignored; std::filesystem::is_fifo(path, ignored)) return;
    const StagedFile trial(path);
    StagedFile::removeAbandoned(path);
    if (format.isImage() && bounds) requireRoom(trial, path, bounds->size);
}

std::optional<std::string> savePattern(const Pattern& pattern, const std::string& path,
                                       const Format* chosen) {
    const Format& format = chosen != nullptr ? *chosen : formatFor(path);
    FileOutput output(path);
    if (format.isImage()) {
        const Size size = imageFrame(pattern).size();
        if (!pattern.bounds && size.area() > mostUnboundedPixels) {
            throw Error(
                "{} cells are too many for an image of an unbounded pattern; use .rle or .mc",
                toString(size));
        }
        requireRoom(output.file(), path, size);
    } else if (!pattern.bounds && format.name != "macrocell") {
        if (const auto count = pattern.cells->census().population; count > mostCellsListed) {
            throw Error("{} live cells are too many to list; use .mc", withCommas(count));
        }
    }
    format.write(pattern, output);
    output.commit();
    return describeLoss(pattern, format);
}

}  // namespace teralife
