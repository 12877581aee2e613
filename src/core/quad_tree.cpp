#include "core/quad_tree.hpp"

#include <map>
#include <tuple>

#include "core/error.hpp"

namespace teralife {
namespace {

constexpr Coord leafSide = 8;

Point childOffset(int level, int child) {
    const Coord half = Coord{1} << (level - 1);
    return {child % 2 * half, child / 2 * half};
}

std::array<std::uint64_t, leafSide> rowsOf(std::uint64_t leaf) {
    std::array<std::uint64_t, leafSide> rows{};
    for (Coord y = 0; y < leafSide; ++y) rows[y] = leaf >> (y * leafSide) & 0xFF;
    return rows;
}

/// A node, and its place in the grid of squares of its size that starts at cell (0, 1).
struct Square {
    Point place;
    QuadTree::NodeId id;
};

std::vector<Square> addLeaves(QuadTree::Builder& builder, const CellSource& cells) {
    std::vector<Square> squares;
    std::map<Coord, std::uint64_t> band;
    Coord bandRow = 0;
    const auto finishBand = [&] {
        for (const auto& [column, leaf] : band)
            squares.push_back({{column, bandRow}, builder.leaf(leaf)});
        band.clear();
    };
    cells.visit([&](Point start, ConstBitRow words) {
        if (const Coord row = floorDiv(start.y - 1, leafSide); row != bandRow) {
            finishBand();
            bandRow = row;
        }
        const Coord shift = floorMod(start.y - 1, leafSide) * leafSide;
        const Rect columns =
            Rect::at(start, {std::ssize(words) * wordBits, 1}).inBlocks({leafSide, 1});
        auto hint = band.end();
        for (Coord column = columns.x; column < columns.right(); ++column) {
            const std::uint64_t row = wordAt(words, column * leafSide - start.x) & 0xFF;
            if (row == 0) continue;
            hint = band.try_emplace(hint, column);
            (hint++)->second |= row << shift;
        }
    });
    finishBand();
    return squares;
}

}  // namespace

std::size_t QuadTree::Builder::HashChildren::operator()(const Children& children) const noexcept {
    std::size_t hash = 0;
    for (const NodeId child : children) hash = hash * 0x9E3779B97F4A7C15 + child;
    return hash;
}

QuadTree::NodeId QuadTree::Builder::leaf(std::uint64_t cells) {
    const auto [entry, isNew] = leaves_.try_emplace(cells);
    if (isNew) entry->second = tree.addLeaf(cells);
    return entry->second;
}

QuadTree::NodeId QuadTree::Builder::node(int level, const Children& children) {
    const auto [entry, isNew] = nodes_.try_emplace(children);
    if (isNew) entry->second = tree.addNode(level, children);
    return entry->second;
}

QuadTree QuadTree::of(const CellSource& cells) {
    Builder builder;
    std::vector<Square> squares = addLeaves(builder, cells);
    const auto quadrant = [](Point place) { return (place.y & 1) * 2 + (place.x & 1); };
    const auto parentOf = [](const Square& square) {
        return std::pair(square.place.y >> 1, square.place.x >> 1);
    };
    for (int level = leafLevel + 1; !squares.empty(); ++level) {
        const auto meetsOrigin = [](const Square& s) { return Rect{}.grown(1).contains(s.place); };
        if (std::ranges::all_of(squares, meetsOrigin)) {
            Children root{};
            for (const Square& square : squares) {
                root[quadrant(square.place + Point{1, 1})] = square.id;
            }
            builder.tree.addNode(level, root);
            break;
        }
        std::ranges::sort(squares, {}, parentOf);
        std::vector<Square> parents;
        for (auto square = squares.begin(); square != squares.end();) {
            const auto parent = parentOf(*square);
            Children children{};
            for (; square != squares.end() && parentOf(*square) == parent; ++square) {
                children[quadrant(square->place)] = square->id;
            }
            parents.push_back({{parent.second, parent.first}, builder.node(level, children)});
        }
        squares = std::move(parents);
    }
    return std::move(builder.tree);
}

QuadTree::NodeId QuadTree::addLeaf(std::uint64_t cells) {
    Node& node = nodes_.emplace_back();
    node.leaf = cells;
    node.census = {countBits(cells), boxOfPatch({}, rowsOf(cells))};
    return static_cast<NodeId>(nodes_.size() - 1);
}

QuadTree::NodeId QuadTree::addNode(int level, const Children& children) {
    if (level <= leafLevel || level > maxLevel) {
        throw Error("a node's level is {}, outside {} to {}", level, leafLevel + 1, maxLevel);
    }
    Node node{level, 0, children, {}};
    for (int i = 0; i < 4; ++i) {
        const NodeId child = children[i];
        if (child >= nodes_.size()) throw Error("node {} is used before it is defined", child);
        if (child != 0 && nodes_[child].level != level - 1) {
            throw Error("node {} is the wrong size for a child at level {}", child, level);
        }
        node.census.add(nodes_[child].census, childOffset(level, i));
    }
    nodes_.push_back(node);
    return static_cast<NodeId>(nodes_.size() - 1);
}

Point QuadTree::origin() const {
    return Point{0, 1} - childOffset(nodes_.back().level, 3);
}

Census QuadTree::census() const {
    Census census;
    census.add(nodes_.back().census, origin());
    return census;
}

CellHash QuadTree::hash() const {
    std::vector<CellHash> hashes;
    for (const Node& node : nodes_) {
        CellHash hash;
        if (node.level == leafLevel) {
            hash.addPatch({}, rowsOf(node.leaf));
        } else {
            for (int i = 0; i < 4; ++i) {
                hash.add(hashes[node.children[i]], childOffset(node.level, i));
            }
        }
        hashes.push_back(hash);
    }
    CellHash whole;
    whole.add(hashes.back(), origin());
    return whole;
}

void QuadTree::visit(const SpanVisitor& visitor) const {
    const PlacedNode root{origin().x, static_cast<NodeId>(nodes_.size() - 1)};
    visitBand({&root, 1}, origin().y, visitor);
}

/// A band is the squares of one size that lie on the same rows, from left to right.
void QuadTree::visitBand(std::span<const PlacedNode> band, Coord y,
                         const SpanVisitor& visitor) const {
    if (band.empty()) return;
    const int level = nodes_[band.front().id].level;
    if (level == leafLevel) return visitLeaves(band, y, visitor);
    for (const int west : {0, 2}) {
        std::vector<PlacedNode> half;
        for (const PlacedNode& placed : band) {
            for (const int child : {west, west + 1}) {
                const NodeId id = nodes_[placed.id].children[child];
                if (nodes_[id].census.population == 0) continue;
                half.push_back({placed.x + childOffset(level, child).x, id});
            }
        }
        visitBand(half, y + childOffset(level, west).y, visitor);
    }
}

void QuadTree::visitLeaves(std::span<const PlacedNode> band, Coord y,
                           const SpanVisitor& visitor) const {
    for (Coord row = 0; row < leafSide; ++row) {
        for (auto leaf = band.begin(); leaf != band.end();) {
            const Coord left = leaf->x;
            std::uint64_t word = 0;
            for (; leaf != band.end() && leaf->x < left + wordBits; ++leaf) {
                word |= (nodes_[leaf->id].leaf >> (row * leafSide) & 0xFF) << (leaf->x - left);
            }
            if (word != 0) visitor({left, y + row}, {&word, 1});
        }
    }
}

}  // namespace teralife
