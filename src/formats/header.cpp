#include "formats/header.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/codecs.hpp"

namespace teralife {

std::optional<Point> parsePoint(std::string_view text) {
    text = trimmed(text);
    const std::size_t comma = text.find(',');
    const std::size_t split = comma != std::string_view::npos ? comma : text.find_first_of(" \t");
    if (split == std::string_view::npos) return std::nullopt;
    const auto x = parseNumber<Coord>(text.substr(0, split));
    const auto y = parseNumber<Coord>(text.substr(split + 1));
    if (!x || !y || !Rect{}.grown(maxCoord).contains(Point{*x, *y})) return std::nullopt;
    return Point{*x, *y};
}

TaggedLine::TaggedLine(std::string_view line) {
    line = trimmed(line).substr(1);
    tag = line.substr(0, line.find_first_of(whitespace));
    text = line.substr(std::min(tag.size() + 1, line.size()));
}

void Header::readLine(std::string_view line) {
    auto [tag, text] = TaggedLine(line);
    if (tag == "CXRLE") {
        while (!text.empty()) {
            const std::string_view field = takeWord(text);
            if (field.starts_with("Gen=")) setGeneration(field.substr(4));
            if (!field.starts_with("Pos=")) continue;
            position = parsePoint(field.substr(4));
            if (!position) throw Error("{} is not a position within 2^61", inQuotes(field));
        }
    } else if ((tag == "P" || tag == "R") && parsePoint(text)) {
        legacyPosition_ = parsePoint(text);
    } else if (tag == "r" || tag == "R") {
        setRule(text);
    } else if (tag == "N" && notes_.name.empty()) {
        notes_.name = trimmed(text);
    } else if (tag == "O" && notes_.author.empty()) {
        notes_.author = trimmed(text);
    } else {
        addComment(tag.size() <= 1 ? text : trimmed(line).substr(1));
    }
}

void Header::readDescription(std::string_view text) {
    for (const auto& [label, field] :
         {std::pair{std::string_view("Name:"), &notes_.name}, {"Author:", &notes_.author}}) {
        if (!trimmed(text).starts_with(label) || !field->empty()) continue;
        *field = trimmed(trimmed(text).substr(label.size()));
        return;
    }
    addComment(text);
}

void Header::setGeneration(std::string_view text) {
    std::string digits(text);
    std::erase(digits, ',');
    const auto generation = parseNumber<std::uint64_t>(digits);
    if (!generation) throw Error("generation {} is not a number below 2^64", inQuotes(text));
    generation_ = *generation;
}

bool Header::isAlive(int state) const {
    constexpr int blocksBirths = 6;
    if (rule.history && state == blocksBirths) {
        throw Error(
            "LifeHistory's state 6 is not supported: it blocks births, so this is not Life");
    }
    if (state < 0 || state >= (rule.history ? blocksBirths : 2)) {
        throw Error("a cell has state {}, and only two states are supported", state);
    }
    return state % 2 == 1;
}

Pattern Header::positioned(SharedCells cells) && {
    return {std::move(cells), rule.rule, rule.bounds, generation_, std::move(notes_), std::nullopt};
}

Pattern Header::framed(SharedCells cells, Size frame) && {
    // Golly ignores the older lines, which matters only where there are edges to meet.
    const std::optional<Point> place = position || rule.bounds ? position : legacyPosition_;
    Pattern pattern = std::move(*this).positioned(moved(std::move(cells), place.value_or(Point{})));
    if (!Rect{}.grown(maxCoord).contains(pattern.cells->census().box))
        throw Error("a cell lies more than 2^61 cells from the origin");
    if (!place) pattern.looseFrame = frame;
    if (pattern.bounds) pattern.placeOn(pattern.bounds->size);
    return pattern;
}

Pattern Header::ofImage(SharedCells cells, Size size) && {
    // The pixels decide the size, because an editor may have cropped them and kept the comments.
    rule.bounds = {size, rule.bounds ? rule.bounds->edges : Edges::dead};
    return std::move(*this).positioned(moved(std::move(cells), Rect::centred(size).origin()));
}

std::string noteLines(const Notes& notes) {
    std::string lines;
    if (!notes.name.empty()) lines += fmt::format("#N {}\n", notes.name);
    if (!notes.author.empty()) lines += fmt::format("#O {}\n", notes.author);
    for (const std::string& comment : notes.comments) {
        lines += comment.empty() ? "#C\n" : fmt::format("#C {}\n", comment);
    }
    return lines;
}

std::string positionLine(std::optional<Point> position, std::uint64_t generation) {
    if (!position && generation == 0) return {};
    std::string line = "#CXRLE";
    if (position) line += fmt::format(" Pos={},{}", position->x, position->y);
    if (generation != 0) line += fmt::format(" Gen={}", generation);
    return line + "\n";
}

std::string imageLines(const Pattern& pattern) {
    std::string lines = positionLine(std::nullopt, pattern.generation);
    if (pattern.rule != Rule() || (pattern.bounds && pattern.bounds->edges != Edges::dead)) {
        lines += fmt::format("#r {}\n", pattern.ruleWithBounds());
    }
    return lines + noteLines(pattern.notes);
}

void requireImageSize(Size size) {
    constexpr double mostPixels = 0x1p42;
    if (size.width < 1 || size.height < 1 || std::max(size.width, size.height) > maxBoardSide ||
        size.area() > mostPixels) {
        throw Error("an image cannot be {}: the limits are {} a side and 2^42 pixels",
                    toString(size), withCommas(maxBoardSide));
    }
}

Rect imageFrame(const Pattern& pattern) {
    Rect frame = pattern.bounds ? pattern.bounds->rect() : pattern.cells->census().box;
    if (frame.empty()) frame = {0, 0, 1, 1};
    requireImageSize(frame.size());
    return frame;
}

}  // namespace teralife
