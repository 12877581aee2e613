// Run-length encoding, with Golly's extensions.

#include <cstring>
#include <regex>

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/codecs.hpp"
#include "formats/run_decoder.hpp"

namespace teralife {
namespace {

/// Reads "x = 3, y = 3, rule = B3/S23", in which only x is needed.
Size readHeaderLine(std::string_view line, Header& header) {
    constexpr std::size_t longestHeader = 1000;
    static const std::regex fields("x=([0-9]+)(?:[,;]?y=([0-9]+))?(?:[,;]?rule=(.*?))?[,;]?",
                                   std::regex::icase);
    const std::string packed = withoutSpaces(line);
    std::smatch match;
    if (packed.size() > longestHeader || !std::regex_match(packed, match, fields)) {
        throw Error("the header {} is not like 'x = 3, y = 3, rule = B3/S23'", inQuotes(line));
    }
    if (match.length(3) != 0) header.setRule(match.str(3));
    // The size only places the pattern, so an absurd one does no harm.
    const auto side = [&](int field) {
        return std::min(parseNumber<Coord>(match.str(field)).value_or(0), maxCoord);
    };
    return {side(1), side(2)};
}

/// Where data starts on a header line whose line end was lost in pasting: at the first word that
/// is plainly data.
std::size_t startOfData(std::string_view headerLine) {
    const std::size_t mark = headerLine.find_first_of("$!");
    return mark == std::string_view::npos ? headerLine.size()
                                          : headerLine.find_last_of(" \t", mark) + 1;
}

/// Breaks lines between tokens.
class TokenWriter {
public:
    explicit TokenWriter(Output& output) : text_(output) {}

    void put(Coord count, char tag) {
        if (count == 0) return;
        char* const start = text_.next();
        char* end = start;
        if (count < 10) {
            // Without a branch: in a soup, whether a count is 1 cannot be predicted.
            *end = static_cast<char>('0' + count);
            end += count > 1 ? 1 : 0;
        } else {
            end = std::to_chars(start, start + longestToken, count).ptr;
        }
        *end++ = tag;
        const auto length = static_cast<std::size_t>(end - start);
        column_ += length;
        if (column_ > longestLine) {
            std::memmove(start + 1, start, length);
            *start = '\n';
            ++end;
            column_ = length;
        }
        text_.keep(end);
    }

    void flush() { text_.flush(); }

private:
    static constexpr std::size_t longestLine = 70;
    static constexpr std::size_t longestToken = 21;

    TextBuffer text_;
    std::size_t column_ = 0;
};

}  // namespace

bool isRleHeader(std::string_view line) {
    line = trimmed(line);
    return (line.starts_with('x') || line.starts_with('X')) &&
           trimmed(line.substr(1)).starts_with('=');
}

Pattern readRle(Input& input) {
    Header header;
    RunDecoder decoder(header);
    std::optional<Size> frame;
    bool inData = false;
    bool ended = false;
    while (const auto next = input.nextLine()) {
        std::string_view line = trimmed(*next);
        if (line.empty()) continue;
        if (line.starts_with('#') && !inData) {
            header.readLine(line);
        } else if (line.starts_with('#')) {
            header.addComment(TaggedLine(line).tag.size() <= 1 ? TaggedLine(line).text : line);
        } else if (ended) {
            header.addComment(line);
        } else {
            if (!inData && !frame && isRleHeader(line)) {
                frame = readHeaderLine(line.substr(0, startOfData(line)), header);
                line.remove_prefix(startOfData(line));
            }
            inData = inData || !line.empty();
            const auto rest = decoder.read(line);
            ended = rest.has_value();
            if (rest && !trimmed(*rest).empty()) header.addComment(trimmed(*rest));
        }
    }
    if (!inData && frame.value_or(Size{}).area() > 0) {
        throw Error("there is a header and no cells, so the file is cut short");
    }
    SharedCells cells = std::move(decoder).finish();
    if (!frame) {
        const Rect box = cells->census().box;
        frame = {box.right(), box.bottom()};
    }
    return std::move(header).framed(std::move(cells), *frame);
}

void writeRle(const Pattern& pattern, Output& output) {
    Rect frame = pattern.cells->census().box;
    std::optional<Point> position = frame.origin();
    if (pattern.looseFrame) {
        frame = {0, 0, std::max(frame.right(), pattern.looseFrame->width),
                 std::max(frame.bottom(), pattern.looseFrame->height)};
        position.reset();
    }
    output.write(fmt::format("{}{}x = {}, y = {}, rule = {}\n",
                             positionLine(position, pattern.generation), noteLines(pattern.notes),
                             frame.width, frame.height, pattern.ruleWithBounds()));
    TokenWriter tokens(output);
    Point at = frame.origin();
    forEachRun(*pattern.cells, [&](Point start, Coord length) {
        if (start.y != at.y) {
            tokens.put(start.y - at.y, '$');
            at = {frame.x, start.y};
        }
        tokens.put(start.x - at.x, 'b');
        tokens.put(length, 'o');
        at.x = start.x + length;
    });
    tokens.put(1, '!');
    tokens.flush();
    output.write("\n");
}

}  // namespace teralife
