#include "engines/hashlife/forest.hpp"

namespace teralife::hashlife {
namespace {

/// A set of numbers that can tell how many of its members are below a given one.
class Marks {
public:
    explicit Marks(std::uint32_t limit) : words_(wordsFor(limit)), below_(words_.size()) { add(0); }

    bool has(std::uint32_t number) const { return (words_[number / 64] >> number % 64 & 1) != 0; }
    /// Returns whether it is new.
    bool add(std::uint32_t number) {
        const bool isNew = !has(number);
        words_[number / 64] |= std::uint64_t{1} << number % 64;
        return isNew;
    }

    /// Call after the last add, and before rankOf.
    void count() {
        for (std::size_t i = 1; i < words_.size(); ++i)
            below_[i] = below_[i - 1] + std::popcount(words_[i - 1]);
    }
    std::uint32_t rankOf(std::uint32_t number) const {
        return below_[number / 64] + std::popcount(words_[number / 64] & lowBits(number % 64));
    }

private:
    std::vector<std::uint64_t> words_;
    std::vector<std::uint32_t> below_;
};

}  // namespace

Tree Forest::grown(const Tree& tree) {
    Quad outer{};
    for (int i = 0; i < 4; ++i) {
        Quad inner{};
        inner[3 - i] = quarters(tree.root)[i];
        outer[i] = join(inner);
    }
    return {join(outer), tree.level + 1};
}

Tree Forest::shrunk(Tree tree) {
    while (tree.level > leafLevel + 1) {
        Quad middle{};
        for (int i = 0; i < 4; ++i) {
            Quad inner = quarters(quarters(tree.root)[i]);
            middle[i] = std::exchange(inner[3 - i], 0);
            if (inner != Quad{}) return tree;
        }
        tree = {join(middle), tree.level - 1};
    }
    return tree;
}

void Forest::collect(std::span<Id> roots, bool futures) {
    Marks keptNodes(nodes_.size());
    Marks keptLeaves(leaves_.size());
    std::vector<Id> unexplored;
    const auto keep = [&](Id id) {
        if (id == Node::unknown) return;
        if (isLeaf(id)) {
            keptLeaves.add(id & ~leafBit);
        } else if (keptNodes.add(id)) {
            unexplored.push_back(id);
        }
    };
    std::ranges::for_each(roots, keep);
    while (!unexplored.empty()) {
        Node& next = node(unexplored.back());
        unexplored.pop_back();
        if (!futures) next = Node{next.quarters};
        std::ranges::for_each(next.quarters, keep);
        keep(next.afterFullStep);
        keep(next.afterShortStep);
    }

    keptNodes.count();
    keptLeaves.count();
    const auto renumber = [&](Id& id) {
        if (id == Node::unknown) return;
        id = isLeaf(id) ? keptLeaves.rankOf(id & ~leafBit) | leafBit : keptNodes.rankOf(id);
    };
    std::ranges::for_each(roots, renumber);
    leaves_.keepOnly([&](std::uint32_t number) { return keptLeaves.has(number); });
    nodes_.keepOnly([&](Id id) {
        if (!keptNodes.has(id)) return false;
        Node& kept = node(id);
        std::ranges::for_each(kept.quarters, renumber);
        renumber(kept.afterFullStep);
        renumber(kept.afterShortStep);
        return true;
    });
}

}  // namespace teralife::hashlife
