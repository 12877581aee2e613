// Netpbm bitmaps: P4, a bit a pixel, and P1, a digit a pixel. Black is alive.

#include <fstream>
#include <iomanip>

#include "core/error.hpp"
#include "core/system.hpp"
#include "core/text.hpp"
#include "formats/bitmap_rows.hpp"
#include "formats/codecs.hpp"
#include "formats/header.hpp"

namespace teralife {
namespace {

class PbmReader {
public:
    PbmReader(Input& input, Header& header)
        : input_(input), header_(header), isPlain_(input.take(2) == "P1") {
        size_.width = readSide();
        size_.height = readSide();
        requireImageSize(size_);
    }

    Size size() const { return size_; }
    /// Until the pixels are read, where they start.
    Coord bytesRead() const { return bytesRead_; }

    void visitRows(const SpanVisitor& visitor) {
        std::vector<std::uint64_t> row;
        for (Coord y = 0; y < size_.height; ++y) {
            row.clear();
            if (!(isPlain_ ? readDigits(row) : readBytes(row))) {
                throw Error("the image is cut short: it ends in row {} of {}", y + 1, size_.height);
            }
            visitor({0, y}, row);
        }
        // Reaching the end is what makes zlib test its checksum.
        input_.peek(1);
    }

private:
    /// A comment counts as the line end that closes it. Returns nothing at the end of the file.
    std::optional<char> nextCharacter() {
        ++bytesRead_;
        if (input_.peek(1) != "#") {
            const std::string_view next = input_.take(1);
            return next.empty() ? std::nullopt : std::optional(next.front());
        }
        constexpr std::size_t longestComment = 1 << 20;
        std::string comment;
        while (input_.peek(1).find_first_not_of("\r\n") == 0) {
            comment += input_.take(1);
            if (comment.size() > longestComment) throw Error("a comment is longer than 1 MiB");
        }
        input_.take(1);
        bytesRead_ += std::ssize(comment);
        header_.readLine(comment);
        return '\n';
    }

    std::optional<char> nextNonSpace() {
        auto next = nextCharacter();
        while (next && whitespace.find(*next) != std::string_view::npos) next = nextCharacter();
        return next;
    }

    /// Also takes the one character after the number, which is all that precedes the pixels.
    Coord readSide() {
        std::string digits;
        auto next = nextNonSpace();
        for (; next && isDigit(*next) && digits.size() < 20; next = nextCharacter())
            digits += *next;
        const auto side = parseNumber<Coord>(digits);
        if (!side || !next || whitespace.find(*next) == std::string_view::npos) {
            throw Error("the PBM header has no valid width and height");
        }
        return *side;
    }

    bool readBytes(std::vector<std::uint64_t>& row) {
        const auto count = static_cast<std::size_t>(ceilDiv(size_.width, 8));
        const std::string_view bytes = input_.take(count);
        if (bytes.size() < count) return false;
        row.resize(wordsFor(size_.width));
        fromBitmapRow(bytes.data(), size_.width, row);
        return true;
    }

    bool readDigits(std::vector<std::uint64_t>& row) {
        for (Coord x = 0; x < size_.width; ++x) {
            const auto digit = nextNonSpace();
            if (!digit) return false;
            if (*digit != '0' && *digit != '1')
                throw Error("{} is not a pixel", inQuotes({&*digit, 1}));
            if (x % wordBits == 0) row.push_back(0);
            if (digit == '1') setRun(row, x, 1);
        }
        return true;
    }

    Input& input_;
    Header& header_;
    bool isPlain_;
    Size size_;
    Coord bytesRead_ = 2;
};

/// Cells that stay in their file, and are read again at each visit.
class StreamedPbm final : public CellSource {
public:
    /// Reads the pixels once, so that a damaged file is refused before it is used.
    StreamedPbm(Input& input, PbmReader& reader) {
        reader.visitRows([&](Point start, ConstBitRow row) {
            census_.add(start, row);
            hash_.add(start, row);
        });
        input_ = input.detach();
    }

    void visit(const SpanVisitor& visitor) const override {
        input_.restart();
        Header unused;
        PbmReader(input_, unused).visitRows(visitor);
    }
    Census census() const override { return census_; }
    CellHash hash() const override { return hash_; }

private:
    mutable Input input_;
    Census census_;
    CellHash hash_;
};

}  // namespace

Pattern readPbm(Input& input) {
    constexpr double mostPixelsHeld = 0x1p26;
    Header header;
    PbmReader reader(input, header);
    const Size size = reader.size();
    if (size.area() > mostPixelsHeld && input.canRestart()) {
        auto cells = std::make_shared<StreamedPbm>(input, reader);
        return std::move(header).ofImage(std::move(cells), size);
    }
    // Grown as rows arrive, so that a false header costs nothing.
    requireMemory(size.area() / 8, "the image");
    std::vector<std::uint64_t> words;
    reader.visitRows(
        [&](Point, ConstBitRow row) { words.insert(words.end(), row.begin(), row.end()); });
    return std::move(header).ofImage(cellsOf(Board(size, std::move(words))), size);
}

void UnreadBitmap::visit(const SpanVisitor& /*visitor*/) const {
    throw Error("{} was opened only for a bounded board of its own size", rows.path);
}

std::optional<Pattern> openBitmap(const std::string& path) {
    std::error_code ignored;
    std::string magic;
    if (std::filesystem::is_regular_file(path, ignored))
        std::ifstream(path) >> std::setw(2) >> magic;
    if (magic != "P4") return std::nullopt;
    try {
        Input input = Input::open(path);
        Header header;
        const PbmReader reader(input, header);
        const Size size = reader.size();
        const Coord needed = reader.bytesRead() + size.height * ceilDiv(size.width, 8);
        if (std::cmp_less(std::filesystem::file_size(path), needed))
            throw Error("the image is cut short");
        Pattern pattern = std::move(header).ofImage(cellsOf({}), size);
        const auto cells = std::make_shared<UnreadBitmap>();
        cells->rows = {std::filesystem::absolute(path), reader.bytesRead()};
        cells->frame = Rect::centred(size);
        cells->mark = takeCheckpointMark(pattern);
        pattern.cells = cells;
        return pattern;
    } catch (const Error& cause) {
        throw Error("{}: {}", path, cause.what());
    }
}

void writePbm(const Pattern& pattern, Output& output) {
    const Rect frame = imageFrame(pattern);
    const std::string header =
        fmt::format("P4\n{}{} {}\n", imageLines(pattern), frame.width, frame.height);
    output.write(header);
    const auto* writer = dynamic_cast<const BitmapWriter*>(pattern.cells.get());
    if (const std::string path = output.plainFile(); writer != nullptr && !path.empty())
        return writer->writeRows({path, std::ssize(header)});
    forEachBitmapRow(*pattern.cells, frame, [&](std::span<const std::byte> row) {
        output.write({reinterpret_cast<const char*>(row.data()), row.size()});
    });
}

}  // namespace teralife
