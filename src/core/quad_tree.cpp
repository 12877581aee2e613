#include "core/quad_tree.hpp"

#include "core/system.hpp"

namespace teralife {
namespace {

Point childOffset(int level, int child) {
    const Coord half = Coord{1} << (level - 1);
    return {child % 2 * half, child / 2 * half};
}

std::array<std::uint64_t, QuadNode::leafSide> rowsOf(std::uint64_t leaf) {
    std::array<std::uint64_t, QuadNode::leafSide> rows{};
    for (Coord y = 0; y < QuadNode::leafSide; ++y)
        rows[y] = leaf >> (y * QuadNode::leafSide) & 0xFF;
    return rows;
}

}  // namespace

template <class Summary, class OfLeaf>
Summary QuadTree::summarise(OfLeaf ofLeaf) const {
    if (nodes_.empty()) return {};
    std::vector<Summary> byId;
    reserveInHugePages(byId, nodes_.size() + 1);
    byId.emplace_back();
    for (const QuadNode& each : nodes_) {
        Summary summary = each.isLeaf() ? ofLeaf(each.cells()) : Summary{};
        for (int i = 0; i < 4 && !each.isLeaf(); ++i)
            summary.add(byId[each.children[i]], childOffset(each.level, i));
        byId.push_back(summary);
    }
    Summary whole;
    whole.add(byId.back(), origin());
    return whole;
}

QuadTree::QuadTree(std::vector<QuadNode> nodes) : nodes_(std::move(nodes)) {
    const auto isOccupied = [this](QuadNode::Id id) -> bool { return isOccupied_[id]; };
    for (const QuadNode& each : nodes_) {
        isOccupied_.push_back(each.isLeaf() ? each.cells() != 0
                                            : std::ranges::any_of(each.children, isOccupied));
    }
    census_ = summarise<Census>([](std::uint64_t cells) {
        return Census{countBits(cells), boxOfPatch({}, rowsOf(cells))};
    });
}

Point QuadTree::origin() const {
    return Point{0, 1} - childOffset(nodes_.back().level, 3);
}

CellHash QuadTree::hash() const {
    return summarise<CellHash>([](std::uint64_t cells) {
        CellHash hash;
        hash.addPatch({}, rowsOf(cells));
        return hash;
    });
}

void QuadTree::visit(const SpanVisitor& visitor) const {
    if (nodes_.empty()) return;
    const PlacedNode root{origin().x, static_cast<QuadNode::Id>(nodes_.size())};
    const auto childOf = [this](QuadNode::Id id, int quarter) {
        const QuadNode::Id child = node(id).children[quarter];
        return isOccupied_[child] ? child : 0;
    };
    forEachLeafBand(
        {&root, 1}, origin().y, Coord{1} << nodes_.back().level, QuadNode::leafSide, childOf,
        [&](std::span<const PlacedNode> band, Coord y) { visitLeaves(band, y, visitor); });
}

void QuadTree::visitLeaves(std::span<const PlacedNode> band, Coord y,
                           const SpanVisitor& visitor) const {
    constexpr Coord side = QuadNode::leafSide;
    for (Coord row = 0; row < side; ++row) {
        for (auto leaf = band.begin(); leaf != band.end();) {
            const Coord left = leaf->x;
            std::uint64_t word = 0;
            for (; leaf != band.end() && leaf->x < left + wordBits; ++leaf)
                word |= (node(leaf->id).cells() >> (row * side) & 0xFF) << (leaf->x - left);
            if (word != 0) visitor({left, y + row}, {&word, 1});
        }
    }
}

}  // namespace teralife
