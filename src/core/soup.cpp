#include "core/soup.hpp"

#include <cmath>

namespace teralife {
namespace {

struct ScalarSoup {
    using uint = std::uint32_t;
    using SoupWord = std::uint32_t;
    static bool anySet(SoupWord word) { return word != 0; }
#include "shared/soup.glsl"
};

}  // namespace

std::uint32_t Soup::threshold() const {
    return static_cast<std::uint32_t>(std::llround(std::ldexp(density, 31)));
}

Board Soup::cells(const Rect& region) const {
    const Rect words = region.inBlocks({wordBits, 1});
    const Rect aligned = words.scaled({wordBits, 1});
    const std::uint32_t chance = threshold();
    Board board(aligned.size());
    for (Coord y = 0; y < words.height; ++y) {
        const auto row = static_cast<std::uint32_t>(firstRow + words.y + y);
        auto column = static_cast<std::uint32_t>(2 * words.x);
        for (std::uint64_t& word : board.row(y)) {
            for (const int shift : {0, 32}) {
                const auto half =
                    ScalarSoup().soupWord(seedLow(), seedHigh(), chance, column++, row);
                word |= std::uint64_t{half} << shift;
            }
        }
    }
    return board.cropped(region.moved(-aligned.origin()));
}

}  // namespace teralife
