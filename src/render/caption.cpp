#include "render/caption.hpp"

#include <fmt/core.h>

#include <map>

#include "core/text.hpp"

namespace teralife {

void drawCaption(std::uint64_t generation, std::uint64_t population,
                 const std::function<void(const Rect& dot)>& paint) {
    // Rows of five dots and a space, from the top.
    static const std::map<char, std::string_view> glyphs{
        {' ', ""},
        {'0', ".###. #...# #..## #.#.# ##..# #...# .###."},
        {'1', "..#.. .##.. ..#.. ..#.. ..#.. ..#.. .###."},
        {'2', ".###. #...# ....# ...#. ..#.. .#... #####"},
        {'3', "####. ....# ....# .###. ....# ....# ####."},
        {'4', "...#. ..##. .#.#. #..#. ##### ...#. ...#."},
        {'5', "##### #.... ####. ....# ....# #...# .###."},
        {'6', ".###. #.... #.... ####. #...# #...# .###."},
        {'7', "##### ....# ...#. ..#.. ..#.. ..#.. ..#.."},
        {'8', ".###. #...# #...# .###. #...# #...# .###."},
        {'9', ".###. #...# #...# .#### ....# ....# .###."},
        {',', "..... ..... ..... ..... ..... ..... ..#.. ..#.. .#..."},
        {'e', "..... ..... .###. #...# ##### #.... .###."},
        {'g', "..... ..... .#### #...# #...# #...# .#### ....# .###."},
        {'n', "..... ..... ####. #...# #...# #...# #...#"},
        {'o', "..... ..... .###. #...# #...# #...# .###."},
        {'p', "..... ..... ####. #...# #...# #...# ####. #.... #...."},
    };
    constexpr Coord advance = 6;
    Point corner{4, 4};
    for (const char c :
         fmt::format("gen {}   pop {}", withCommas(generation), withCommas(population))) {
        const std::string_view dots = glyphs.at(c);
        for (Coord i = 0; i < std::ssize(dots); ++i) {
            if (dots[i] == '#') paint(Rect::at(corner + Point{i % advance, i / advance}, {1, 1}));
        }
        corner.x += advance;
    }
}

}  // namespace teralife
