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

void Soup::plainRow(const Soup& soup, Point start, BitRow row) {
    const std::uint32_t chance = soup.threshold();
    auto column = static_cast<std::uint32_t>(start.x / 32);
    const auto nextHalf = [&]() -> std::uint64_t {
        return ScalarSoup().soupWord(soup.seedLow(), soup.seedHigh(), chance, column++,
                                     static_cast<std::uint32_t>(soup.firstRow + start.y));
    };
    for (std::uint64_t& word : row) {
        word = nextHalf();
        word |= nextHalf() << 32;
    }
}

Board Soup::cells(const Rect& region, RowMaker makeRow) const {
    const Rect aligned = region.inBlocks({wordBits, 1}).scaled({wordBits, 1});
    Board board(aligned.size());
    for (Coord y = 0; y < aligned.height; ++y)
        makeRow(*this, {aligned.x, aligned.y + y}, board.row(y));
    return board.cropped(region.moved(-aligned.origin()));
}

}  // namespace teralife
