#include "engines/hashlife/survey.hpp"

#include "core/patches.hpp"
#include "core/quad_tree.hpp"

namespace teralife::hashlife {

Survey::Totals Survey::totalsOf(Id id) {
    if (id == 0) return {};
    Totals sum;
    if (Forest::isLeaf(id)) {
        std::uint64_t byByte = 0;
        for (const std::uint64_t word : forest_.leaf(id).words) byByte += countBitsPerByte(word);
        for (; byByte != 0; byByte >>= 8) sum.population += byByte & 0xFF;
        return {sum.population, Leaf::side * Leaf::side};
    }
    if (const auto known = totals_.find(id); known != totals_.end()) return known->second;
    for (const Id quarter : forest_.quarters(id)) forest_.prefetch(quarter);
    for (const Id quarter : forest_.quarters(id)) {
        const Totals part = totalsOf(quarter);
        sum.population += std::min(part.population, allBits - sum.population);
        sum.area += part.area;
    }
    return totals_[id] = sum;
}

Survey::Totals Survey::totalsOfRoot(const Tree& tree) {
    constexpr std::size_t slack = 1 << 16;
    if (totals_.size() > forgetAt_) forget();
    const bool isFresh = totals_.empty();
    const Totals totals = totalsOf(tree.root);
    if (isFresh) forgetAt_ = 2 * totals_.size() + slack;
    return totals;
}

std::uint64_t Survey::population(const Tree& tree) {
    const std::uint64_t count = totalsOfRoot(tree).population;
    if (count == allBits) throw Error("the population does not fit in 64 bits");
    return count;
}

Coord Survey::gapAt(const Tree& tree, std::array<int, 2> near) const {
    // The distinct squares in the outermost row or column that has any, level by level.
    std::vector<Id> outermost{tree.root};
    Coord gap = 0;
    for (int level = tree.level; level > leafLevel; --level) {
        std::array<std::vector<Id>, 2> byDistance;
        for (const Id id : outermost) {
            for (int i = 0; i < 4; ++i) {
                const Id quarter = forest_.quarters(id)[i];
                if (quarter != 0)
                    byDistance[i == near[0] || i == near[1] ? 0 : 1].push_back(quarter);
            }
        }
        if (byDistance[0].empty()) gap += Coord{1} << (level - 1);
        outermost = std::move(byDistance[byDistance[0].empty() ? 1 : 0]);
        std::ranges::sort(outermost);
        outermost.erase(std::unique(outermost.begin(), outermost.end()), outermost.end());
    }
    Rect box;
    for (const Id id : outermost) box = box.united(boxOfPatch({}, forest_.leaf(id).rows()));
    if (near[0] == 0) return gap + (near[1] == 1 ? box.y : box.x);
    return gap + Leaf::side - (near[0] == 1 ? box.right() : box.bottom());
}

Rect Survey::box(const Tree& tree) const {
    if (tree.root == 0) return {};
    const Rect square = tree.square();
    const Coord left = gapAt(tree, {0, 2});
    const Coord top = gapAt(tree, {0, 1});
    return {square.x + left, square.y + top, square.width - left - gapAt(tree, {1, 3}),
            square.height - top - gapAt(tree, {2, 3})};
}

CellHash Survey::hash(const Tree& tree) const {
    std::unordered_map<Id, CellHash> known{{0, {}}};
    const auto hashOf = [&](const auto& recurse, Id id, Coord side) -> CellHash {
        if (const auto found = known.find(id); found != known.end()) return found->second;
        CellHash hash;
        if (Forest::isLeaf(id)) hash.addPatch({}, forest_.leaf(id).rows());
        for (int i = 0; i < 4 && !Forest::isLeaf(id); ++i) {
            hash.add(recurse(recurse, forest_.quarters(id)[i], side / 2),
                     quarterOf({0, 0, side, side}, i).origin());
        }
        return known[id] = hash;
    };
    CellHash whole;
    whole.add(hashOf(hashOf, tree.root, tree.square().width), tree.square().origin());
    return whole;
}

template <class Enters>
void Survey::walk(Id id, const Rect& square, const Rect& region, const Enters& enters,
                  const PatchVisitor& visitor) const {
    if (id == 0 || square.clipped(region).empty() || !enters(id, square)) return;
    if (Forest::isLeaf(id)) return visitor(square.origin(), forest_.leaf(id).rows());
    for (const Id quarter : forest_.quarters(id)) forest_.prefetch(quarter);
    for (int i = 0; i < 4; ++i)
        walk(forest_.quarters(id)[i], quarterOf(square, i), region, enters, visitor);
}

void Survey::visit(const Tree& tree, const SpanVisitor& visitor) const {
    const auto visitLeaves = [&](std::span<const PlacedNode> band, Coord y) {
        std::vector<std::array<std::uint64_t, Leaf::side>> rows(band.size());
        std::vector<Patch> patches(band.size());
        for (std::size_t i = 0; i < band.size(); ++i)
            patches[i] = {{band[i].x, y}, rows[i] = forest_.leaf(band[i].id).rows()};
        visitInReadingOrder(std::move(patches), visitor);
    };
    const Rect square = tree.square();
    const PlacedNode root{square.x, tree.root};
    forEachLeafBand(
        {&root, 1}, square.y, square.width, Leaf::side,
        [this](Id id, int quarter) { return forest_.quarters(id)[quarter]; }, visitLeaves);
}

void Survey::visitPatches(const Tree& tree, const Rect& region, const PatchVisitor& visitor) const {
    walk(
        tree.root, tree.square(), region, [](Id, const Rect&) { return true; }, visitor);
}

DensityLevels Survey::density(const Tree& tree, const SampleGrid& grid) {
    SparseDensity counts(grid);
    const auto enters = [&](Id id, const Rect& square) {
        if (!counts.isInOneSample(square)) return true;
        counts.add(square.origin(), totalsOf(id).population);
        return false;
    };
    walk(tree.root, tree.square(), grid.region, enters,
         [&](Point origin, ConstBitRow rows) { counts.add(origin, rows); });
    return counts.levels();
}

}  // namespace teralife::hashlife
