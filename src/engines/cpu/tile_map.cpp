#include "engines/cpu/tile_map.hpp"

namespace teralife::cpu {
namespace {

struct Activity {
    using uint = std::uint32_t;
#include "shared/activity.glsl"
};

/// A strip is swept this many tiles at a time, so that the next strip finds it still in cache.
constexpr Coord tilesPerSweep = 16;

}  // namespace

TileMap::TileMap(const Layout& layout)
    : layout_(layout), activity_(layout.strips * layout.tilesPerStrip) {}

std::size_t TileMap::indexOf(Coord strip, Coord tile) const {
    return strip * layout_.tilesPerStrip + tile;
}

Run TileMap::rowsOf(Coord strip, Coord tile) const {
    return {strip, layout_.firstRowOf(tile), layout_.firstRowOf(tile + 1)};
}

std::vector<Run> TileMap::awakeTiles(bool repeatsLastPass) const {
    const Coord count = layout_.tilesPerStrip;
    const Coord sweeps = std::max<Coord>(1, count / tilesPerSweep);
    std::vector<Run> awake;
    for (Coord sweep = 0; sweep < sweeps; ++sweep) {
        for (Coord strip = 0; strip < layout_.strips; ++strip) {
            const std::array beside{layout_.neighbourOf(strip, -1), strip,
                                    layout_.neighbourOf(strip, 1)};
            for (Coord tile = count * sweep / sweeps; tile < count * (sweep + 1) / sweeps; ++tile) {
                // One band's last row touches the next band's first, whatever the edges are.
                const Coord above = tile == 0 ? count - 1 : tile - 1;
                const Coord below = tile == count - 1 ? 0 : tile + 1;
                std::uint32_t block = 0;
                for (const Coord other : beside) {
                    if (other < 0) continue;
                    const std::uint8_t* column = &activity_[indexOf(other, 0)];
                    block |= column[above] | column[tile] | column[below];
                }
                if (Activity().mustStep(block, repeatsLastPass)) {
                    awake.push_back(rowsOf(strip, tile));
                }
            }
        }
    }
    return awake;
}

std::vector<Run> TileMap::occupiedTiles() const {
    std::vector<Run> occupied;
    for (Coord strip = 0; strip < layout_.strips; ++strip) {
        for (Coord tile = 0; tile < layout_.tilesPerStrip; ++tile) {
            if (activity_[indexOf(strip, tile)] != 0) occupied.push_back(rowsOf(strip, tile));
        }
    }
    return occupied;
}

bool TileMap::isOccupied(Coord strip, Coord row) const {
    return activity_[indexOf(strip, layout_.tileOf(row))] != 0;
}

void TileMap::recordPass(const Run& tile, const std::uint64_t* before, const std::uint64_t* after) {
    const Coord begin = layout_.offsetOf(tile.strip, tile.firstRow);
    const Coord end = layout_.offsetOf(tile.strip, tile.endRow);
    // Both searches stop at once on a busy tile. Words that all equal their successors are equal.
    const bool changed = !std::equal(after + begin, after + end, before + begin);
    const bool alive =
        changed || after[begin] != 0 || !std::equal(after + begin + 1, after + end, after + begin);
    activity_[indexOf(tile.strip, layout_.tileOf(tile.firstRow))] =
        static_cast<std::uint8_t>(Activity().tileActivity(changed, alive));
}

void TileMap::recordEdit(Coord strip, Coord row) {
    activity_[indexOf(strip, layout_.tileOf(row))] =
        static_cast<std::uint8_t>(Activity().tileActivity(true, true));
}

}  // namespace teralife::cpu
