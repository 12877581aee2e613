// How the cpu engine stores a board, chosen so that stepping needs almost no shifts and no
// instruction that crosses a vector's lanes.
//
// Bands. The board is cut into as many horizontal bands as a vector has 64-bit lanes, and the
// bands are laid on top of each other. A "row" here is one row of every band; lane l of row r is
// row l * bandRows + r of the board. All lanes then do the same work, whatever the board's width.
//
// Strips. Bands are cut into vertical strips up to 4,096 cells wide, so that a few rows of a strip
// fit in the L1 cache. Each strip's rows are contiguous.
//
// Interleaving. A strip's row is K vectors, and the cell at position p is bit p / K of vector
// p % K. Its left and right neighbours are the same bit of the adjacent vectors, so only a row's
// two ends need a shift. The strip's own cells start at position `margin`. The other positions are
// zero in storage; a pass fills them from the neighbouring strips, and can then take up to `margin`
// generations before the error from their far ends reaches the strip's own cells.
//
// Tiles. For skipping what is still, each strip is cut into tiles of about 64 rows.
#pragma once

#include "core/world.hpp"
#include "teralife/bits.hpp"

namespace teralife::cpu {

inline constexpr Coord maxLanes = 8;
inline constexpr Coord maxRowVectors = 64;
/// The longest pass. Being a multiple of 2, 3 and 5, it sees the common oscillators as still.
inline constexpr Coord maxDepth = 30;

struct Layout {
    /// The fastest layout for this board, by a model of the kernel's costs.
    static Layout plan(Size size, Edges edges, Coord lanes, int threads);

    Size size;
    Edges edges = Edges::dead;
    Coord lanes = 1;
    Coord bandRows = 1;  ///< The last bands may end early; their other rows are zero.
    Coord strips = 1;
    Coord stripWidth = 1;  ///< Of all strips but the last. A multiple of 64.
    Coord rowVectors = 1;  ///< K
    Coord margin = 0;
    Coord depth = 1;  ///< Generations in a full pass.
    Coord tilesPerStrip = 1;

    Coord widthOf(Coord strip) const {
        return std::min(stripWidth, size.width - strip * stripWidth);
    }
    Coord rowWords() const { return rowVectors * lanes; }
    Coord offsetOf(Coord strip, Coord row) const { return (strip * bandRows + row) * rowWords(); }
    /// Tiles differ in height by one row at most, so none is shorter than a pass is long.
    Coord firstRowOf(Coord tile) const { return bandRows * tile / tilesPerStrip; }
    Coord tileOf(Coord row) const { return ((row + 1) * tilesPerStrip - 1) / bandRows; }

    /// The strip `step` places along, or -1 beyond a dead edge.
    Coord neighbourOf(Coord strip, Coord step) const {
        if (edges == Edges::wrap) return floorMod(strip + step, strips);
        return strip + step >= 0 && strip + step < strips ? strip + step : -1;
    }
    /// The bits of a row's `vector` that hold the positions from `begin` to before `end`.
    std::uint64_t maskOf(Coord vector, Coord begin, Coord end) const {
        return lowBits(ceilDiv(end - vector, rowVectors)) &
               ~lowBits(ceilDiv(begin - vector, rowVectors));
    }
};

}  // namespace teralife::cpu
