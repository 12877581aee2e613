#pragma once

#include <array>

#include <vector>

#include "core/cell_source.hpp"
#include "core/pool.hpp"

namespace teralife {

/// Live cells as a quadtree whose equal squares are shared: what a macrocell file holds.
/// Counting and hashing take time in the number of nodes, not of cells.
class QuadTree final : public CellSource {
public:
    /// Nodes count from 1. Node 0 is an empty square of any size.
    using NodeId = std::uint32_t;
    using Children = std::array<NodeId, 4>;  ///< NW, NE, SW, SE

    static constexpr int leafLevel = 3;
    static constexpr int maxLevel = 62;

    struct Node {
        int level = leafLevel;   ///< The square's side is 2^level.
        std::uint64_t leaf = 0;  ///< Cell (x, y) of a leaf is bit 8 y + x.
        Children children{};
        Census census;  ///< From the square's top-left cell.

        friend bool operator==(const Node&, const Node&) = default;
    };

    class Builder;

    /// A tree of the same cells, with every repeated square stored once.
    static QuadTree of(const CellSource& cells);

    /// The node added last is the root. As in Golly, its south-east child starts at (0, 1).
    NodeId addLeaf(std::uint64_t cells);
    /// Throws unless every child is an earlier node, one level down.
    NodeId addNode(int level, const Children& children);
    /// In the order added, so children come first.
    std::span<const Node> nodes() const { return std::span(nodes_).subspan(1); }

    void visit(const SpanVisitor& visitor) const override;
    Census census() const override;
    CellHash hash() const override;
    /// Borrows this tree.
    std::shared_ptr<const QuadTree> asTree() const override {
        return {std::shared_ptr<void>(), this};
    }

private:
    struct PlacedNode {
        Coord x;
        NodeId id;
    };

    Point origin() const;
    void visitBand(std::span<const PlacedNode> band, Coord y, const SpanVisitor& visitor) const;
    void visitLeaves(std::span<const PlacedNode> band, Coord y, const SpanVisitor& visitor) const;

    std::vector<Node> nodes_{1};
};

/// Adds each distinct square to a tree once, and empty ones not at all.
class QuadTree::Builder {
public:
    NodeId leaf(std::uint64_t cells);
    NodeId node(int level, const Children& children);

    QuadTree tree;

private:
    /// A leaf's cells and no more, or a node's children.
    struct Key {
        std::uint64_t low;
        std::uint64_t high;
        std::uint64_t level;

        bool isSame(const Key& other) const {
            return low == other.low && high == other.high && level == other.level;
        }
        std::uint64_t hash() const { return hashOfWords(low, high); }
    };

    /// A key's number is its node's id.
    Pool<Key> keys_{usableMemory() / 4};
};

}  // namespace teralife
