#include "core/quad_tree_builder.hpp"

#include <limits>

#include "core/transpose.hpp"

namespace teralife {
namespace {

/// A node, and its place in the grid of squares of its size that starts at cell (0, 1).
struct PlacedSquare {
    Point place;
    QuadNode::Id id;
};

/// Adds nodes a good many at a time, so that their cache misses overlap.
class SquareList {
public:
    explicit SquareList(QuadTreeBuilder& builder) : builder_(builder) {}

    void add(Point place, const QuadNode& node) {
        constexpr std::size_t mostWaiting = 64;
        builder_.prefetch(node);
        waiting_.emplace_back(place, node);
        if (waiting_.size() == mostWaiting) addWaiting();
    }
    std::vector<PlacedSquare> take() && {
        addWaiting();
        return std::move(squares_);
    }

private:
    void addWaiting() {
        for (const auto& [place, node] : waiting_) squares_.push_back({place, builder_.add(node)});
        waiting_.clear();
    }

    QuadTreeBuilder& builder_;
    std::vector<std::pair<Point, QuadNode>> waiting_;
    std::vector<PlacedSquare> squares_;
};

/// In reading order.
std::vector<PlacedSquare> addLeaves(QuadTreeBuilder& builder, const CellSource& cells) {
    constexpr Coord side = QuadNode::leafSide;
    SquareList leaves(builder);
    // The words of each row of one band of leaves, by their place from the left.
    std::array<std::vector<std::pair<Coord, std::uint64_t>>, side> rows;
    Coord band = 0;
    const auto finishBand = [&] {
        constexpr Coord none = std::numeric_limits<Coord>::max();
        std::array<std::size_t, side> next{};
        const auto columnOf = [&](Coord y) {
            return next[y] < rows[y].size() ? rows[y][next[y]].first : none;
        };
        while (true) {
            Coord column = none;
            for (Coord y = 0; y < side; ++y) column = std::min(column, columnOf(y));
            if (column == none) break;
            std::array<std::uint64_t, side> words{};
            for (Coord y = 0; y < side; ++y) {
                while (columnOf(y) == column) words[y] |= rows[y][next[y]++].second;
            }
            transpose<side, side>(words);
            for (Coord i = 0; i < side; ++i) {
                if (words[i] != 0)
                    leaves.add({column * side + i, band}, QuadNode::leafOf(words[i]));
            }
        }
        for (auto& row : rows) row.clear();
    };
    cells.visit([&](Point start, ConstBitRow words) {
        if (floorDiv(start.y - 1, side) != band) finishBand();
        band = floorDiv(start.y - 1, side);
        const Rect columns =
            Rect::at(start, {std::ssize(words) * wordBits, 1}).inBlocks({wordBits, 1});
        for (Coord column = columns.x; column < columns.right(); ++column) {
            const std::uint64_t word = wordAt(words, column * wordBits - start.x);
            if (word != 0) rows[floorMod(start.y - 1, side)].emplace_back(column, word);
        }
    });
    finishBand();
    return std::move(leaves).take();
}

constexpr Coord quadrantOf(Point place) {
    return (place.y & 1) * 2 + (place.x & 1);
}

/// `squares` are in reading order, so the two rows of each row of parents need only merging.
std::vector<PlacedSquare> addParents(QuadTreeBuilder& builder,
                                     std::span<const PlacedSquare> squares, int level) {
    const auto parentOf = [](const PlacedSquare& square) {
        return Point{square.place.x >> 1, square.place.y >> 1};
    };
    const auto takeRow = [&](Coord y) {
        const auto end = std::ranges::partition_point(
            squares, [y](const PlacedSquare& each) { return each.place.y <= y; });
        const std::span<const PlacedSquare> row(squares.begin(), end);
        squares = squares.subspan(row.size());
        return row;
    };
    SquareList parents(builder);
    while (!squares.empty()) {
        const Coord y = parentOf(squares.front()).y;
        std::array rows{takeRow(2 * y), takeRow(2 * y + 1)};
        while (!rows[0].empty() || !rows[1].empty()) {
            Point parent{std::numeric_limits<Coord>::max(), y};
            for (const auto& row : rows) {
                if (!row.empty()) parent.x = std::min(parent.x, parentOf(row.front()).x);
            }
            QuadNode node{level};
            for (auto& row : rows) {
                for (; !row.empty() && parentOf(row.front()) == parent; row = row.subspan(1))
                    node.children[quadrantOf(row.front().place)] = row.front().id;
            }
            parents.add(parent, node);
        }
    }
    return std::move(parents).take();
}

}  // namespace

std::vector<QuadNode> QuadTreeBuilder::nodesOf(const CellSource& cells) {
    if (auto own = cells.ownNodes()) return std::move(*own);
    QuadTreeBuilder builder;
    std::vector<PlacedSquare> squares = addLeaves(builder, cells);
    const auto meetsOrigin = [](const PlacedSquare& each) {
        return Rect{}.grown(1).contains(each.place);
    };
    QuadNode root{QuadNode::leafLevel + 1};
    while (!std::ranges::all_of(squares, meetsOrigin))
        squares = addParents(builder, squares, root.level++);
    if (root.level > QuadTree::maxLevel)
        throw Error("a cell lies outside the largest macrocell square");
    for (const auto& [place, id] : squares) root.children[quadrantOf(place + Point{1, 1})] = id;
    builder.add(root);
    return builder.nodes();
}

std::vector<QuadNode> QuadTreeBuilder::nodes() const {
    std::vector<QuadNode> all;
    reserveInHugePages(all, keys_.size() - 1);
    for (QuadNode::Id id = 1; id < keys_.size(); ++id) all.push_back(keys_[id].node);
    return all;
}

}  // namespace teralife
