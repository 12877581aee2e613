#pragma once

#include <cstdint>

#include "teralife/board.hpp"

namespace teralife {

/// Random cells as a pure function of (seed, density, x, y), so that any engine fills any region
/// by itself and gets the same cells. x and y count from the board's top-left cell.
struct Soup {
    std::uint64_t seed = 0;
    double density = 0.5;  ///< The chance of being alive, from 0 to 1.
    Coord firstRow = 0;    ///< Added to y, for a board that is one band of a taller one.

    /// The density in units of 2^-31, as shaders/shared/soup.glsl takes it.
    std::uint32_t threshold() const;
    std::uint32_t seedLow() const { return static_cast<std::uint32_t>(seed); }
    std::uint32_t seedHigh() const { return static_cast<std::uint32_t>(seed >> 32); }

    /// Fills `row` from `start`, whose x is a multiple of 64.
    using RowMaker = void (*)(const Soup& soup, Point start, BitRow row);
    /// The one that uses no vectors.
    static void plainRow(const Soup& soup, Point start, BitRow row);

    /// The cells of `region`, whose x and y are not negative.
    Board cells(const Rect& region, RowMaker makeRow = plainRow) const;
};

}  // namespace teralife
