// Life 1.05, which draws blocks of cells, and Life 1.06, which lists coordinates.

#include <fmt/compile.h>
#include <fmt/format.h>

#include "formats/codecs.hpp"
#include "formats/header.hpp"
#include "formats/picture_reader.hpp"

namespace teralife {
namespace {

void readTaggedLine(std::string_view line, Header& header) {
    const auto [tag, text] = TaggedLine(line);
    if (tag == "D") {
        header.readDescription(text);
    } else if (tag == "N" && text.empty()) {
        header.setRule("B3/S23");
    } else if (lowered(tag) != "life") {
        header.readLine(line);
    }
}

}  // namespace

Pattern readLife105(Input& input) {
    Header header;
    PictureReader picture;
    std::optional<Point> block;
    Size frame;
    while (const auto line = input.nextLine()) {
        if (!trimmed(*line).starts_with('#')) {
            const Coord width =
                picture.readRow(*line, block.value_or(Point{}) + Point{0, frame.height});
            // As in Golly, a blank line is not a row.
            if (width > 0) frame = {std::max(frame.width, width), frame.height + 1};
        } else if (const auto [tag, text] = TaggedLine(*line); tag == "P") {
            block = text.empty() ? Point{} : parsePoint(text);
            if (!block) throw Error("{} is not a position within 2^61", inQuotes(text));
            frame = {};
        } else {
            readTaggedLine(*line, header);
        }
    }
    SharedCells cells = std::move(picture).finish();
    return block ? std::move(header).positioned(cells) : std::move(header).framed(cells, frame);
}

Pattern readLife106(Input& input) {
    Header header;
    SparseCells::Builder cells;
    while (const auto next = input.nextLine()) {
        const std::string_view line = trimmed(*next);
        if (line.starts_with('#')) {
            readTaggedLine(line, header);
        } else if (const auto cell = parsePoint(line)) {
            cells.addRun(*cell, 1);
        } else if (!line.empty()) {
            throw Error("{} is not two whole numbers within 2^61", inQuotes(line));
        }
    }
    return std::move(header).positioned(std::move(cells).build());
}

void writeLife106(const Pattern& pattern, Output& output) {
    output.write("#Life 1.06\n");
    TextBuffer text(output);
    // The rest of a line is the same all along a row.
    std::array<char, 24> ending{};
    std::ptrdiff_t endingLength = 0;
    std::optional<Coord> row;
    forEachRun(*pattern.cells, [&](Point start, Coord length) {
        if (std::exchange(row, start.y) != start.y)
            endingLength = fmt::format_to(ending.data(), " {}\n", start.y) - ending.data();
        for (Coord x = start.x; x < start.x + length; ++x) {
            char* end = fmt::format_to(text.next(), FMT_COMPILE("{}"), x);
            std::ranges::copy(ending, end);
            text.keep(end + endingLength);
        }
    });
    text.flush();
}

}  // namespace teralife
