#include "engines/hashlife/editing.hpp"

#include <map>
#include <tuple>
#include <unordered_map>

#include "core/plane_engine.hpp"
#include "core/quad_tree_builder.hpp"

namespace teralife::hashlife {
namespace {

using LeafRows = std::array<std::uint64_t, Leaf::side>;
constexpr Rect leafSquare{0, 0, Leaf::side, Leaf::side};

Id addRows(Forest& forest, const LeafRows& rows) {
    return rows == LeafRows{} ? 0 : forest.add({Leaf::of(rows)});
}

struct PlacedLeaf {
    Point origin;
    const LeafRows* rows;
};

/// Leaves are added in the tree's own order, so that walking it later reads memory in order.
Id assemble(Forest& forest, std::span<PlacedLeaf> leaves, const Rect& square) {
    if (leaves.empty()) return 0;
    if (square.width == Leaf::side) return addRows(forest, *leaves.front().rows);
    Quad quarters{};
    for (int i = 0; i < 4; ++i) {
        const Rect quarter = quarterOf(square, i);
        const auto others =
            std::partition(leaves.begin(), leaves.end(),
                           [&](const PlacedLeaf& leaf) { return quarter.contains(leaf.origin); });
        quarters[i] = assemble(forest, {leaves.begin(), others}, quarter);
        leaves = {others, leaves.end()};
    }
    return forest.join(quarters);
}

Tree treeOfPatches(Forest& forest, const CellSource& cells) {
    constexpr Point gridOrigin{0, 1};
    // Leaves that wait here do not count against the memory limit.
    constexpr std::size_t mostWaiting = 1 << 14;
    std::unordered_map<Point, LeafRows> byPlace;
    Tree whole;
    const auto addWaiting = [&] {
        Tree tree;
        std::vector<PlacedLeaf> leaves;
        for (const auto& [place, rows] : byPlace) {
            const Point origin = gridOrigin + Point{place.x * Leaf::side, place.y * Leaf::side};
            leaves.push_back({origin, &rows});
            while (!tree.square().contains(origin)) ++tree.level;
        }
        tree.root = assemble(forest, leaves, tree.square());
        whole = united(forest, whole, tree);
        byPlace.clear();
    };
    cells.visitPatches([&](Point origin, ConstBitRow rows) {
        if (byPlace.size() >= mostWaiting) addWaiting();
        addToBlocks<Leaf::side>(origin - gridOrigin, rows,
                                [&](Point place) { return byPlace[place].data(); });
    });
    addWaiting();
    return whole;
}

void draw(const QuadTree& source, QuadNode::Id id, const Rect& square, LeafRows& rows) {
    if (id == 0) return;
    const QuadNode& node = source.node(id);
    if (square.width > QuadNode::leafSide) {
        for (int i = 0; i < 4; ++i) draw(source, node.children[i], quarterOf(square, i), rows);
        return;
    }
    for (Coord y = 0; y < QuadNode::leafSide; ++y)
        rows[square.y + y] |= (node.cells() >> y * QuadNode::leafSide & 0xFF) << square.x;
}

Tree treeOfQuadTree(Forest& forest, const QuadTree& source) {
    std::vector<Id> ids{0};
    for (const QuadNode& node : source.nodes()) {
        Id id = 0;
        if (node.level == leafLevel) {
            LeafRows rows{};
            draw(source, static_cast<QuadNode::Id>(ids.size()), leafSquare, rows);
            id = addRows(forest, rows);
        } else if (node.level > leafLevel) {
            const auto [nw, ne, sw, se] = node.children;
            id = forest.join({ids[nw], ids[ne], ids[sw], ids[se]});
        }
        ids.push_back(id);
    }
    return {ids.back(), source.nodes().back().level};
}

class Exporter {
public:
    explicit Exporter(const Forest& forest) : forest_(forest) {}

    QuadNode::Id add(Id id, int level) {
        if (id == 0) return 0;
        if (const auto known = added_.find(id); known != added_.end()) return known->second;
        if (level == leafLevel) return added_[id] = add(forest_.leaf(id).rows(), leafSquare, level);
        QuadNode::Children children;
        for (int i = 0; i < 4; ++i) children[i] = add(forest_.quarters(id)[i], level - 1);
        return added_[id] = builder.add({level, children});
    }

    QuadTreeBuilder builder;

private:
    QuadNode::Id add(const LeafRows& rows, const Rect& square, int level) {
        if (level == QuadNode::leafLevel) {
            std::uint64_t cells = 0;
            for (Coord y = 0; y < QuadNode::leafSide; ++y)
                cells |= (rows[square.y + y] >> square.x & 0xFF) << y * QuadNode::leafSide;
            return builder.add(QuadNode::leafOf(cells));
        }
        QuadNode::Children children;
        for (int i = 0; i < 4; ++i) children[i] = add(rows, quarterOf(square, i), level - 1);
        return builder.add({level, children});
    }

    const Forest& forest_;
    std::unordered_map<Id, QuadNode::Id> added_;
};

Id unite(Forest& forest, Id a, Id b) {
    if (a == 0 || b == 0 || a == b) return a | b;
    if (Forest::isLeaf(a)) {
        Leaf both = forest.leaf(a);
        std::ranges::transform(both.words, forest.leaf(b).words, both.words.begin(), std::bit_or());
        return forest.add(both);
    }
    Quad quarters;
    for (int i = 0; i < 4; ++i)
        quarters[i] = unite(forest, forest.quarters(a)[i], forest.quarters(b)[i]);
    return forest.join(quarters);
}

/// By a square, and the part of it to clear. Along a region's edge, the same ones recur.
using ClearedSquares = std::map<std::tuple<Id, Coord, Coord, Coord, Coord>, Id>;

Id clear(Forest& forest, Id id, const Rect& square, const Rect& region, ClearedSquares& known) {
    const Rect inside = square.clipped(region);
    if (id == 0 || inside.empty()) return id;
    if (inside == square) return 0;
    if (Forest::isLeaf(id)) {
        LeafRows rows = forest.leaf(id).rows();
        for (Coord y = inside.y; y < inside.bottom(); ++y)
            rows[y - square.y] &= ~columnsIn(inside, square.origin());
        return addRows(forest, rows);
    }
    const auto [entry, isNew] = known.try_emplace(
        {id, inside.x - square.x, inside.y - square.y, inside.width, inside.height});
    if (!isNew) return entry->second;
    Quad quarters;
    for (int i = 0; i < 4; ++i)
        quarters[i] = clear(forest, forest.quarters(id)[i], quarterOf(square, i), region, known);
    return entry->second = forest.join(quarters);
}

}  // namespace

Tree treeOf(Forest& forest, const CellSource& cells) {
    const auto source = cells.asTree();
    const bool isLarge =
        source && !source->nodes().empty() && source->nodes().back().level > leafLevel;
    return forest.shrunk(isLarge ? treeOfQuadTree(forest, *source) : treeOfPatches(forest, cells));
}

std::vector<QuadNode> nodesOf(const Forest& forest, const Tree& tree) {
    Exporter exporter(forest);
    exporter.add(tree.root, tree.level);
    return exporter.builder.nodes();
}

Tree united(Forest& forest, Tree a, Tree b) {
    while (a.level < b.level) a = forest.grown(a);
    while (b.level < a.level) b = forest.grown(b);
    return {unite(forest, a.root, b.root), a.level};
}

Tree cleared(Forest& forest, const Tree& tree, const Rect& region) {
    ClearedSquares known;
    return forest.shrunk({clear(forest, tree.root, tree.square(), region, known), tree.level});
}

}  // namespace teralife::hashlife
