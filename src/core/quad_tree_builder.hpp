#pragma once

#include "core/pool.hpp"
#include "core/quad_tree.hpp"

namespace teralife {

/// Lists each distinct square of a tree once, and empty ones not at all.
class QuadTreeBuilder {
public:
    static std::vector<QuadNode> nodesOf(const CellSource& cells);

    QuadNode::Id add(const QuadNode& node) {
        return node.children == QuadNode::Children{} ? 0 : keys_.intern({node}, Key{node}.hash());
    }
    /// For a node that will soon be added.
    void prefetch(const QuadNode& node) const { keys_.prefetch(Key{node}.hash()); }
    std::vector<QuadNode> nodes() const;

private:
    struct alignas(std::uint64_t) Key {
        QuadNode node;

        bool isSame(const Key& other) const { return node == other.node; }
        std::uint64_t hash() const {
            const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(node.children);
            return hashOfWords(low, high);
        }
    };

    /// A key's number is its node's id.
    Pool<Key> keys_{usableMemory() / 4};
};

}  // namespace teralife
