#pragma once

#include <span>

#include "core/pool.hpp"
#include "engines/cpu/square.hpp"

namespace teralife::hashlife {

/// Names a square of cells. Equal squares have equal ids, and 0 is an empty square of any size.
using Id = std::uint32_t;
/// North-west, north-east, south-west, south-east.
using Quad = std::array<Id, 4>;

/// A square of level L has 2^L cells a side.
inline constexpr int leafLevel = 5;
static_assert(cpu::Leaf::side == 1 << leafLevel);

/// Four squares as one, and what is known of its future; stepper.cpp explains that.
struct Node {
    static constexpr Id unknown = ~Id{0};

    Quad quarters{};
    Id afterFullStep = unknown;
    Id afterShortStep = 0;
    std::uint64_t shortStep = 0;  ///< Which one that is; 0 for none.

    bool isSame(const Node& other) const {
        return std::memcmp(&quarters, &other.quarters, sizeof quarters) == 0;
    }
    std::uint64_t hash() const {
        const auto pair = [this](int i) {
            return std::uint64_t{quarters[i + 1]} << 32 | quarters[i];
        };
        return hashOfWords(pair(0), pair(2));
    }
};

struct Leaf : cpu::Leaf {
    bool isSame(const Leaf& other) const {
        std::uint64_t differing = 0;
        for (std::size_t i = 0; i < words.size(); ++i) differing |= words[i] ^ other.words[i];
        return differing == 0;
    }
    std::uint64_t hash() const {
        std::uint64_t sum = 0;
#pragma GCC unroll 8
        for (std::uint64_t i = 0; i < words.size(); i += 2) {
            sum += mix(words[i] ^ (i + 1) * 0x2D358DCCAA6C78A5,
                       words[i + 1] ^ (i + 1) * 0x8BB84B93962EACC9);
        }
        return mix(sum, 0x9E3779B97F4A7C15);
    }
};

/// A pattern: one square above the leaves' level, whose south-east quarter starts at (0, 1), as a
/// macrocell file's does.
struct Tree {
    Id root = 0;
    int level = leafLevel + 1;

    /// For levels up to 62.
    Rect square() const {
        const Coord half = Coord{1} << (level - 1);
        return {-half, 1 - half, 2 * half, 2 * half};
    }
};

constexpr Rect quarterOf(const Rect& square, int quarter) {
    const Coord half = square.width / 2;
    return {square.x + quarter % 2 * half, square.y + quarter / 2 * half, half, half};
}

/// Every square that is in use or remembered, each stored once.
class Forest {
public:
    explicit Forest(double mostBytes) : nodes_(mostBytes), leaves_(mostBytes) {}

    static bool isLeaf(Id id) { return (id & leafBit) != 0; }
    Node& node(Id id) const { return nodes_[id]; }
    const Leaf& leaf(Id id) const { return leaves_[id & ~leafBit]; }
    const Quad& quarters(Id id) const { return nodes_[id].quarters; }

    Id join(const Quad& quarters) { return join(quarters, Node{quarters}.hash()); }
    /// Joins several at once, so that their cache misses overlap.
    template <std::size_t Count>
    std::array<Id, Count> joinAll(const std::array<Quad, Count>& quads) {
        std::array<std::uint64_t, Count> hashes;
        for (std::size_t i = 0; i < Count; ++i) nodes_.prefetch(hashes[i] = Node{quads[i]}.hash());
        std::array<Id, Count> ids;
        for (std::size_t i = 0; i < Count; ++i) ids[i] = join(quads[i], hashes[i]);
        return ids;
    }
    /// `leaf` must have a live cell.
    Id add(const Leaf& leaf) { return add(leaf, leaf.hash()); }
    Id add(const Leaf& leaf, std::uint64_t hash) { return leaves_.intern(leaf, hash) | leafBit; }
    [[gnu::always_inline]] void prefetchLeaf(std::uint64_t hash) const { leaves_.prefetch(hash); }

    /// For a square that will soon be read.
    [[gnu::always_inline]] void prefetch(Id id) const {
        if (!isLeaf(id)) return __builtin_prefetch(&node(id));
        __builtin_prefetch(&leaf(id).words.front());
        __builtin_prefetch(&leaf(id).words.back());
    }

    /// The same cells in a square twice as wide.
    Tree grown(const Tree& tree);
    /// The same cells in the smallest square that holds them.
    Tree shrunk(Tree tree);

    double bytes() const { return nodes_.bytes() + leaves_.bytes(); }
    /// Keeps only what `roots` are made of, and with `futures`, what they are known to become.
    /// Every id changes; those in `roots` are corrected.
    void collect(std::span<Id> roots, bool futures);

private:
    static constexpr Id leafBit = Id{1} << 31;

    Id join(const Quad& quarters, std::uint64_t hash) {
        if ((quarters[0] | quarters[1] | quarters[2] | quarters[3]) == 0) return 0;
        return nodes_.intern(Node{quarters}, hash);
    }

    Pool<Node> nodes_;
    Pool<Leaf> leaves_;
};

}  // namespace teralife::hashlife
