#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/cell_source.hpp"
#include "core/world.hpp"

namespace teralife {

/// The words that travel with a pattern, as the bytes that its file had.
struct Notes {
    std::string name;
    std::string author;
    std::vector<std::string> comments;

    friend bool operator==(const Notes&, const Notes&) = default;
};

/// What a file holds.
struct Pattern {
    SharedCells cells = cellsOf({});
    Rule rule;
    std::optional<Bounds> bounds;
    std::uint64_t generation = 0;
    Notes notes;
    /// Set when the file gives no position: the cells then lie in a frame of this size at (0, 0).
    std::optional<Size> looseFrame;

    /// Gives a loose pattern the position that Golly gives it on a bounded board of this size.
    void placeOn(Size board);
    std::string ruleWithBounds() const { return BoundedRule{rule, bounds}.name(); }
};

}  // namespace teralife
