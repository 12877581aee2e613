#pragma once

#include <vector>

#include "engines/cpu/kernels.hpp"

namespace teralife::cpu {

/// What the last pass did to each tile; shaders/shared/activity.glsl has the reasoning.
class TileMap {
public:
    explicit TileMap(const Layout& layout);

    /// The tiles that the next pass must step, in an order that keeps neighbours in cache.
    std::vector<Run> awakeTiles(bool repeatsLastPass) const;
    /// The tiles that may hold a live cell.
    std::vector<Run> occupiedTiles() const;
    bool isOccupied(Coord strip, Coord row) const;

    /// Threads may record different tiles at the same time.
    void recordPass(const Run& tile, const std::uint64_t* before, const std::uint64_t* after);
    void recordEdit(Coord strip, Coord row);

private:
    Run rowsOf(Coord strip, Coord tile) const;
    std::size_t indexOf(Coord strip, Coord tile) const;

    Layout layout_;
    std::vector<std::uint8_t> activity_;
};

}  // namespace teralife::cpu
