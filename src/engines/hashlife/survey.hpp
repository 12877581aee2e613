#pragma once

#include <unordered_map>

#include "core/cell_source.hpp"
#include "core/density.hpp"
#include "engines/hashlife/forest.hpp"

namespace teralife::hashlife {

/// Reads trees. Totals take time in the number of distinct squares, not of cells.
class Survey {
public:
    explicit Survey(const Forest& forest) : forest_(forest) {}

    /// Throws if it passes 64 bits.
    std::uint64_t population(const Tree& tree);
    /// The cells of all the leaves that are not empty.
    double occupiedArea(const Tree& tree) { return totalsOfRoot(tree).area; }
    Rect box(const Tree& tree) const;
    CellHash hash(const Tree& tree) const;
    DensityLevels density(const Tree& tree, const SampleGrid& grid);
    void visit(const Tree& tree, const SpanVisitor& visitor) const;
    void visitPatches(const Tree& tree, const Rect& region, const PatchVisitor& visitor) const;

    /// How many distinct nodes have been counted since it last forgot.
    std::size_t nodesSeen() const { return totals_.size(); }
    /// For when ids have changed.
    void forget() { totals_ = {}; }

private:
    struct Totals {
        std::uint64_t population = 0;  ///< It stops at the largest value.
        double area = 0;
    };

    Totals totalsOfRoot(const Tree& tree);
    Totals totalsOf(Id id);
    /// How far the cells are from the side that these two quarters lie on.
    Coord gapAt(const Tree& tree, std::array<int, 2> near) const;
    /// Walks the squares that meet `region`, but not below one for which `enters` is false.
    template <class Enters>
    void walk(Id id, const Rect& square, const Rect& region, const Enters& enters,
              const PatchVisitor& visitor) const;

    const Forest& forest_;
    /// Of nodes; a leaf is quicker to count than to look up. Kept from call to call, since a
    /// pattern's next state shares most of its squares.
    std::unordered_map<Id, Totals> totals_;
    std::size_t forgetAt_ = 0;
};

}  // namespace teralife::hashlife
