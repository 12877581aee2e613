#pragma once

#include "core/pool.hpp"
#include "core/quad_tree.hpp"

namespace teralife {

/// Lists each distinct square of a tree once, and empty ones not at all.
class QuadTreeBuilder {
public:
    /// Its own, if it has any. Throws if a cell is outside the largest square.
    static std::vector<QuadNode> nodesOf(const CellSource& cells);

    QuadNode::Id add(const QuadNode& node) {
        const Key key{node};
        return key.words() == Key{}.words() ? 0 : keys_.intern(key, key.hash());
    }
    /// For a node that will soon be added.
    [[gnu::always_inline]] void prefetch(const QuadNode& node) const {
        keys_.prefetch(Key{node}.hash());
    }
    std::vector<QuadNode> nodes() const;

private:
    struct alignas(std::uint64_t) Key {
        QuadNode node;

        bool isSame(const Key& other) const {
            return node.level == other.node.level && words() == other.words();
        }
        std::pair<std::uint64_t, std::uint64_t> words() const {
            return {node.cells(), std::uint64_t{node.children[3]} << 32 | node.children[2]};
        }
        std::uint64_t hash() const { return hashOfWords(words().first, words().second); }
    };

    /// A key's number is its node's id.
    Pool<Key> keys_{usableMemory() / 4};
};

}  // namespace teralife
