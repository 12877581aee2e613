#pragma once

#include <functional>

#include "teralife/board.hpp"

namespace teralife {

struct Brush {
    Coord diameter = 1;
    bool erases = false;
    bool sprays = false;     ///< Covers only some of its cells, at random.
    std::uint64_t seed = 0;  ///< A stroke keeps one, so that going over a place again adds nothing.

    /// The square around the brush when it is at `centre`.
    Rect boxAt(Point centre) const {
        return {centre.x - diameter / 2, centre.y - diameter / 2, diameter, diameter};
    }
};

/// Visits the cells within `bounds` that the brush covers on a straight way between two cells. They
/// come as patches that follow the line, so that a long diagonal does not cost its bounding box.
void forEachStrokePatch(Point from, Point to, const Brush& brush, const Rect& bounds,
                        const std::function<void(Point at, const Board& cells)>& visitor);

}  // namespace teralife
