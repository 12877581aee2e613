#pragma once

#include <array>
#include <vector>

#include "core/cell_source.hpp"

namespace teralife {

/// A square of cells, as a line of a macrocell file has it.
struct QuadNode {
    /// A place in a list of nodes, from 1. Node 0 is an empty square of any size.
    using Id = std::uint32_t;
    using Children = std::array<Id, 4>;  ///< NW, NE, SW, SE

    static constexpr int leafLevel = 3;
    static constexpr Coord leafSide = 1 << leafLevel;

    int level = leafLevel;  ///< The square's side is 2^level.
    Children children{};    ///< A leaf keeps its cells here instead.

    /// Cell (x, y) of a leaf is bit 8 y + x.
    static QuadNode leafOf(std::uint64_t cells) {
        return {leafLevel, {static_cast<Id>(cells), static_cast<Id>(cells >> 32)}};
    }
    std::uint64_t cells() const { return std::uint64_t{children[1]} << 32 | children[0]; }
    bool isLeaf() const { return level == leafLevel; }

    friend bool operator==(const QuadNode&, const QuadNode&) = default;
};

struct PlacedNode {
    Coord x;
    std::uint32_t id;
};

/// Walks any quadtree in reading order. A band is the squares of one size that lie on the same
/// rows, from left to right. `childOf(id, quarter)` is 0 for an empty one. `visitLeaves(band, y)`
/// gets each band whose squares have `leafSide`.
template <class ChildOf, class VisitLeaves>
void forEachLeafBand(std::span<const PlacedNode> band, Coord y, Coord side, Coord leafSide,
                     const ChildOf& childOf, const VisitLeaves& visitLeaves) {
    if (band.empty()) return;
    if (side == leafSide) return visitLeaves(band, y);
    for (const int south : {0, 1}) {
        std::vector<PlacedNode> half;
        for (const auto& [x, id] : band) {
            for (const int east : {0, 1}) {
                if (const auto child = childOf(id, 2 * south + east))
                    half.push_back({x + east * (side / 2), child});
            }
        }
        forEachLeafBand(half, y + south * (side / 2), side / 2, leafSide, childOf, visitLeaves);
    }
}

/// Live cells as a quadtree whose equal squares are shared: what a macrocell file holds.
/// Counting and hashing take time in the number of nodes, not of cells.
class QuadTree final : public CellSource {
public:
    static constexpr int maxLevel = 62;

    /// Each child comes before its parent, one level down, and the last node is the root. As in
    /// Golly, its south-east child starts at (0, 1). Throws if the population passes 64 bits.
    explicit QuadTree(std::vector<QuadNode> nodes);

    const std::vector<QuadNode>& nodes() const { return nodes_; }
    const QuadNode& node(QuadNode::Id id) const { return nodes_[id - 1]; }
    double bytes() const { return static_cast<double>(std::span(nodes_).size_bytes()); }

    void visit(const SpanVisitor& visitor) const override;
    Census census() const override { return census_; }
    CellHash hash() const override;
    std::optional<std::vector<QuadNode>> ownNodes() const override { return nodes_; }
    /// Borrows this tree.
    std::shared_ptr<const QuadTree> asTree() const override {
        return {std::shared_ptr<void>(), this};
    }

private:
    Point origin() const;
    /// Adds up a Census or a CellHash, each node's once.
    template <class Summary, class OfLeaf>
    Summary summarise(OfLeaf ofLeaf) const;
    void visitLeaves(std::span<const PlacedNode> band, Coord y, const SpanVisitor& visitor) const;

    std::vector<QuadNode> nodes_;
    /// By id. A file may spell out empty squares, which a visit must not go into.
    std::vector<bool> isOccupied_{false};
    Census census_;
};

}  // namespace teralife
