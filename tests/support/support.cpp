#include "support/support.hpp"

#include <cstdlib>
#include <fstream>

#include "core/process.hpp"
#include "formats/pattern_file.hpp"

namespace teralife {

std::ostream& operator<<(std::ostream& stream, const Rect& rect) {
    return stream << toString(rect.size()) << " at " << rect.x << ',' << rect.y;
}

std::ostream& operator<<(std::ostream& stream, const Board& board) {
    return stream << toString(board.size()) << ' ' << test::shapeOf(*cellsOf(board)).substr(0, 200);
}

}  // namespace teralife

namespace teralife::test {
namespace {

/// Before anything else: OpenGL errors abort, and the user's own folders are left alone.
const struct Isolation {
    Isolation() {
        setenv("TERALIFE_GL_DEBUG", "1", 1);
        setenv("MESA_SHADER_CACHE_DIR", cacheFolder().parent_path().c_str(), 0);
        setenv("XDG_CACHE_HOME", (folder / "cache").c_str(), 1);
        setenv("XDG_STATE_HOME", (folder / "state").c_str(), 1);
    }
    TemporaryFolder folder;
} isolation;

}  // namespace

EngineFactory& factory() {
    // Never destroyed: by then the driver's own statics may be gone.
    static auto* const shared = new EngineFactory({});
    return *shared;
}

std::string Random::rule(int family) {
    if (family % ruleFamilies == 4) {
        Rule::Table table;
        for (std::size_t i = 0; i < table.size(); ++i) table[i] = chance();
        return Rule(table).name();
    }
    constexpr std::array<std::string_view, 5> letters{"", "ce", "aceikn", "aceijknqry",
                                                      "aceijknqrtwyz"};
    constexpr std::array<int, 4> neighbours{8, 8, 4, 6};
    constexpr std::array<const char*, 4> suffixes{"", "", "V", "H"};
    family %= ruleFamilies;
    std::string text;
    for (const char* half : {"B", "/S"}) {
        text += half;
        for (int count = 0; count <= neighbours[family]; ++count) {
            if (chance()) continue;
            std::string chosen;
            for (const char letter : family == 1 ? letters[std::min(count, 8 - count)] : "") {
                if (chance()) chosen += letter;
            }
            text += fmt::format("{}{}{}", count, !chosen.empty() && chance() ? "-" : "", chosen);
        }
    }
    return text + suffixes[family];
}

Pattern parse(const std::string& text) {
    return readPattern(Input::fromBytes(text, "test")).pattern;
}

std::string shapeOf(const CellSource& cells) {
    Pattern pattern;
    pattern.cells = SharedCells(SharedCells(), &cells);
    StringOutput output;
    formatNamed("rle").write(pattern, output);
    std::string data = output.text.substr(output.text.find("B3/S23") + 6);
    std::erase(data, '\n');
    return data;
}

std::uint64_t hashOf(const CellSource& cells) {
    return cells.hash().value();
}

std::string errorOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

std::string readFile(const std::string& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

void writeFile(const std::string& path, const std::string& bytes) {
    std::ofstream(path, std::ios::binary) << bytes;
}

Outcome shell(const TemporaryFolder& folder, const std::string& line) {
    const TemporaryFolder streams;
    const char* script =
        R"(PATH="$(dirname "$1"):$PATH"; cd "$2"; exec 2>&-; bash -c "$3" >"$4" 2>"$5"; echo $?)";
    const auto result = Process({"bash", "-c", script, "bash", TERALIFE_PROGRAM, folder / "", line,
                                 streams / "out", streams / "err"})
                            .wait();
    return {std::stoi(result.output), readFile(streams / "out"), readFile(streams / "err")};
}

Pattern runBgolly(const std::string& path, std::uint64_t generation, const std::string& algorithm) {
    const TemporaryFolder folder;
    const std::string result = folder / (algorithm == "QuickLife" ? "out.rle" : "out.mc");
    const auto [succeeded, output] =
        Process({"bgolly", "-q", "-q", "-a", algorithm, "-s", std::string(GOLLY_FOLDER) + "/Rules/",
                 "-m", std::to_string(generation), "-o", result, path})
            .wait();
    if (!succeeded) throw Error("bgolly failed: {}", output);
    return loadPattern(result).pattern;
}

}  // namespace teralife::test
