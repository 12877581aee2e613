// Catagolue's names for objects, such as xq4_153: strips five cells high, a character a column.

#include "core/error.hpp"
#include "core/sparse_cells.hpp"
#include "core/text.hpp"
#include "formats/codecs.hpp"
#include "formats/header.hpp"

namespace teralife {
namespace {

constexpr std::string_view base36 = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr Coord stripRows = 5;

}  // namespace

bool isApgcode(std::string_view line) {
    line = trimmed(line);
    const std::size_t split = line.find('_');
    return (line.starts_with("xs") || line.starts_with("xp") || line.starts_with("xq")) &&
           split != std::string_view::npos &&
           parseNumber<std::uint64_t>(line.substr(2, split - 2)) && split + 1 < line.size() &&
           line.find_first_not_of(base36, split + 1) == std::string_view::npos;
}

Pattern readApgcode(Input& input) {
    Header header;
    std::string code;
    while (const auto next = input.nextLine()) {
        const std::string_view line = trimmed(*next);
        if (line.starts_with('#')) {
            header.readLine(line);
        } else if (code.empty() && isApgcode(line)) {
            code = line;
        } else if (!line.empty()) {
            throw Error("{} is not the one apgcode that a file may hold", inQuotes(line));
        }
    }
    SparseCells::Builder builder;
    Point at;
    for (std::size_t i = code.find('_') + 1; i < code.size(); ++i) {
        if (code[i] == 'z') {
            at = {0, at.y + stripRows};
        } else if (code[i] == 'y') {
            if (++i == code.size()) throw Error("the apgcode ends in the middle of a gap");
            at.x += 4 + static_cast<Coord>(base36.find(code[i]));
        } else if (code[i] >= 'w') {
            at.x += 2 + (code[i] - 'w');
        } else {
            for (Coord row = 0; row < stripRows; ++row) {
                if ((base36.find(code[i]) >> row & 1) != 0) builder.addRun(at + Point{0, row}, 1);
            }
            ++at.x;
        }
    }
    SharedCells cells = std::move(builder).build();
    const Rect box = cells->census().box;
    return std::move(header).framed(std::move(cells), {box.right(), box.bottom()});
}

}  // namespace teralife
