// The two shapes of the unbounded plane. Each is stepped as a square of 64 by 64 cells, which fits
// in a processor's registers. What is wrong at the square's edges moves in by one cell a
// generation, so its middle stays right.
#pragma once

#include <array>

#include "teralife/bits.hpp"

namespace teralife::cpu {

/// The middle of a square that has taken `depth` generations at most. Cell x of a row is bit x.
struct alignas(64) Tile {
    static constexpr Coord depth = 8;
    static constexpr Coord side = wordBits - 2 * depth;

    std::array<std::uint64_t, side> rows;
};

/// A tile and its eight neighbours, in reading order.
using TilesAround = std::array<const Tile*, 9>;

/// Where some of a tile's cells lie: the columns that have one in the first `depth` rows, in any
/// row, and in the last `depth` rows.
using TileColumns = std::array<std::uint64_t, 3>;

/// A quarter of a square, or its middle after `depth` generations at most.
struct alignas(64) Leaf {
    static constexpr Coord depth = 16;
    static constexpr Coord side = wordBits - 2 * depth;
    static constexpr std::uint64_t lowHalf = lowBits(side);

    /// Each has a row of the top half in its low bits, and one of the bottom half in its high bits.
    std::array<std::uint64_t, side / 2> words;

    static Leaf of(const std::array<std::uint64_t, side>& rows) {
        Leaf leaf;
        for (Coord i = 0; i < side / 2; ++i) leaf.words[i] = rows[i] | rows[i + side / 2] << side;
        return leaf;
    }
    std::array<std::uint64_t, side> rows() const {
        std::array<std::uint64_t, side> all;
        for (Coord i = 0; i < side / 2; ++i) {
            all[i] = words[i] & lowHalf;
            all[i + side / 2] = words[i] >> side;
        }
        return all;
    }
};

/// North-west, north-east, south-west, south-east.
using FourLeaves = std::array<const Leaf*, 4>;

}  // namespace teralife::cpu
