#include "core/quad_tree.hpp"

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
    // Each row of a band lists its leaves from the left, so rows are merged, not sorted.
    using Part = std::pair<Coord, std::uint64_t>;
    std::vector<Part> band;
    std::vector<Part> row;
    std::vector<Part> merged;
    Coord y = 0;
    const auto finishRow = [&] {
        merged.clear();
        auto old = band.begin();
        for (const auto& [column, part] : row) {
            while (old != band.end() && old->first <= column) merged.push_back(*old++);
            if (merged.empty() || merged.back().first != column) merged.emplace_back(column, 0);
            merged.back().second |= part;
        }
        merged.insert(merged.end(), old, band.end());
        band.swap(merged);
        row.clear();
    };
    const auto finishBand = [&] {
        finishRow();
        for (const auto& [column, leaf] : band)
            squares.push_back({{column, floorDiv(y - 1, leafSide)}, builder.leaf(leaf)});
        band.clear();
    };
    cells.visit([&](Point start, ConstBitRow words) {
        if (floorDiv(start.y - 1, leafSide) != floorDiv(y - 1, leafSide)) {
            finishBand();
        } else if (start.y != y) {
            finishRow();
        }
        y = start.y;
        const Coord shift = floorMod(y - 1, leafSide) * leafSide;
        const Rect columns =
            Rect::at(start, {std::ssize(words) * wordBits, 1}).inBlocks({leafSide, 1});
        for (Coord column = columns.x; column < columns.right(); ++column) {
            const std::uint64_t part = wordAt(words, column * leafSide - start.x) & 0xFF;
            if (part != 0) row.emplace_back(column, part << shift);
        }
    });
    finishBand();
    return squares;
}

}  // namespace

QuadTree::NodeId QuadTree::Builder::leaf(std::uint64_t cells) {
    if (cells == 0) return 0;
    const Key key{cells, 0, leafLevel};
    const NodeId id = keys_.intern(key, key.hash());
    return id < tree.nodes_.size() ? id : tree.addLeaf(cells);
}

QuadTree::NodeId QuadTree::Builder::node(int level, const Children& children) {
    if (children == Children{}) return 0;
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(children);
    const Key key{low, high, static_cast<std::uint64_t>(level)};
    const NodeId id = keys_.intern(key, key.hash());
    return id < tree.nodes_.size() ? id : tree.addNode(level, children);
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
        // Squares are in reading order, so the two rows of each row of parents need only merging.
        for (auto top = squares.begin(); top != squares.end();) {
            const Coord y = top->place.y;
            const auto bottom =
                std::find_if(top, squares.end(), [y](const Square& s) { return s.place.y != y; });
            const auto end = std::find_if(
                bottom, squares.end(), [y](const Square& s) { return s.place.y >> 1 != y >> 1; });
            std::ranges::inplace_merge(std::exchange(top, end), bottom, end, {}, parentOf);
        }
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
