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
    visitBand({&root, 1}, origin().y, visitor);
}

/// A band is the squares of one size that lie on the same rows, from left to right.
void QuadTree::visitBand(std::span<const PlacedNode> band, Coord y,
                         const SpanVisitor& visitor) const {
    if (band.empty()) return;
    const int level = node(band.front().id).level;
    if (level == QuadNode::leafLevel) return visitLeaves(band, y, visitor);
    for (const int west : {0, 2}) {
        std::vector<PlacedNode> half;
        for (const PlacedNode& placed : band) {
            for (const int child : {west, west + 1}) {
                const QuadNode::Id id = node(placed.id).children[child];
                if (isOccupied_[id]) half.push_back({placed.x + childOffset(level, child).x, id});
            }
        }
        visitBand(half, y + childOffset(level, west).y, visitor);
    }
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
