// Plaintext (.cells): a character a cell, and comments after '!'.

#include "formats/codecs.hpp"
#include "formats/header.hpp"
#include "formats/picture_reader.hpp"

namespace teralife {

Pattern readPlaintext(Input& input) {
    Header header;
    PictureReader picture;
    Size frame;
    Coord y = 0;
    while (const auto line = input.nextLine()) {
        const std::string_view text = trimmed(*line);
        if (text.starts_with('!')) {
            header.readDescription(text.substr(1));
        } else if (const Coord width = picture.readRow(*line, {0, y++}); width > 0) {
            frame = {std::max(frame.width, width), y};
        }
    }
    return std::move(header).framed(std::move(picture).finish(), frame);
}

void writePlaintext(const Pattern& pattern, Output& output) {
    constexpr double mostCharacters = 0x1p32;
    Rect box = pattern.cells->census().box;
    if (box.size().area() > mostCharacters) {
        throw Error("{} cells are too many for plaintext, whose limit is 2^32; use .rle or .mc",
                    toString(box.size()));
    }
    const auto& [name, author, comments] = pattern.notes;
    if (!name.empty()) output.write(fmt::format("!Name: {}\n", name));
    if (!author.empty()) output.write(fmt::format("!Author: {}\n", author));
    for (const std::string& comment : comments) output.write(fmt::format("!{}\n", comment));

    if (box.empty()) box = {0, 0, 1, 1};
    std::vector<std::uint8_t> cells(box.width);
    std::string text(box.width + 1, '\n');
    forEachRow(*pattern.cells, box, [&](ConstBitRow row) {
        cellsToBytes(row, cells);
        std::ranges::transform(cells, text.begin(),
                               [](std::uint8_t alive) { return alive != 0 ? 'O' : '.'; });
        output.write(text);
    });
}

}  // namespace teralife
