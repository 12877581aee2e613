#pragma once

#include "core/engine.hpp"

namespace teralife {

/// An engine's cells and generation, held on the host. It costs a bit for each cell of the
/// bounding box.
struct Snapshot {
    /// Throws if there is not enough memory.
    static Snapshot of(const Engine& engine);

    void restore(Engine& engine) const;
    /// Compares cell by cell, a band at a time.
    bool hasSameCellsAs(const Engine& engine) const;

    std::uint64_t generation = 0;
    Point origin;
    Board cells;
};

}  // namespace teralife
