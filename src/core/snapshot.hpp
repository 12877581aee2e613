#pragma once

#include "core/plane_engine.hpp"

namespace teralife {

/// An engine's cells and generation, held on the host. On a bounded board it costs a bit for each
/// cell of the bounding box; on the plane, about what the engine itself holds.
class Snapshot {
public:
    /// Throws if there is not enough memory.
    explicit Snapshot(const Engine& engine);

    std::uint64_t generation() const { return generation_; }
    const Census& census() const { return census_; }
    double bytes() const;
    SharedCells cells() const;

    void restore(Engine& engine) const;
    /// Compares cell by cell. Returns how far the engine's cells lie from these, if they are
    /// otherwise the same. Only on the plane can that be other than (0, 0).
    std::optional<Point> displacementTo(const Engine& engine) const;

private:
    std::uint64_t generation_;
    Census census_;
    Board board_;         ///< Of a bounded engine.
    CopiedCells sparse_;  ///< Of the plane.
};

using SharedSnapshot = std::shared_ptr<const Snapshot>;

}  // namespace teralife
