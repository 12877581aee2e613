#include "core/plane_engine.hpp"

#include <limits>
#include <tuple>
#include <utility>

#include "core/error.hpp"

namespace teralife {

namespace {

/// Patches as they were visited, less their empty rows at either end.
class PatchList final : public CellSource {
public:
    explicit PatchList(const CellSource& cells) : census_(cells.census()) {
        cells.visitPatches([this](Point origin, ConstBitRow rows) {
            for (; !rows.empty() && rows.front() == 0; rows = rows.subspan(1)) ++origin.y;
            while (!rows.empty() && rows.back() == 0) rows = rows.first(rows.size() - 1);
            patches_.emplace_back(origin, rows.size());
            rows_.insert(rows_.end(), rows.begin(), rows.end());
        });
    }

    double bytes() const {
        return static_cast<double>(std::span(patches_).size_bytes() +
                                   std::span(rows_).size_bytes());
    }
    Census census() const override { return census_; }

    void visitPatches(const PatchVisitor& visitor) const override {
        const std::uint64_t* rows = rows_.data();
        for (const auto& [origin, height] : patches_)
            visitor(origin, {std::exchange(rows, rows + height), height});
    }

    void visit(const SpanVisitor& visitor) const override {
        // By each word's first live cell, since a word's dead cells may overlap another patch.
        std::vector<std::tuple<Coord, Coord, std::uint64_t>> words;
        visitPatches([&](Point at, ConstBitRow rows) {
            for (const std::uint64_t row : rows) {
                if (row != 0)
                    words.emplace_back(at.y, at.x + std::countr_zero(row),
                                       row >> std::countr_zero(row));
                ++at.y;
            }
        });
        std::ranges::sort(words);
        for (const auto& [y, x, word] : words) visitor({x, y}, {&word, 1});
    }

private:
    Census census_;
    std::vector<std::pair<Point, std::size_t>> patches_;
    std::vector<std::uint64_t> rows_;
};

}  // namespace

CopiedCells PlaneEngine::copy() const {
    const auto list = std::make_shared<PatchList>(*this);
    return {list, list->bytes()};
}

Board PlaneEngine::read(const Rect& region) const {
    Board board(region.size());
    visitPatchesIn(region, [&](Point origin, ConstBitRow rows) {
        const Rect inside = Rect::at(origin, {wordBits, std::ssize(rows)}).clipped(region);
        for (Coord y = inside.y; y < inside.bottom(); ++y) {
            const ConstBitRow row = rows.subspan(y - origin.y, 1);
            if (row[0] == 0) continue;
            blitRow(board.row(y - region.y), origin.x - region.x, row, inside.right() - origin.x,
                    Blend::paint);
        }
    });
    return board;
}

void PlaneEngine::write(Point at, const Board& cells, Blend blend) {
    const Rect region = Rect::at(at, cells.size()).clipped(wholePlane);
    Board result = blend == Blend::erase ? read(region) : Board(region.size());
    result.blit(cells, at - region.origin(), blend);
    replace(blend == Blend::paint ? Rect{} : region, *cellsOf(std::move(result), region.origin()));
}

CellHash PlaneEngine::hash() const {
    CellHash hash;
    visitPatches([&](Point origin, ConstBitRow rows) { hash.addPatch(origin, rows); });
    return hash;
}

DensityLevels PlaneEngine::density(const SampleGrid& grid) const {
    if (grid.block <= largestDenseBlock) return Engine::density(grid);
    SparseDensity counts(grid);
    visitPatchesIn(grid.region, [&](Point origin, ConstBitRow rows) { counts.add(origin, rows); });
    return counts.levels();
}

std::uint64_t PlaneEngine::step(std::uint64_t most) {
    return stepFor(std::numeric_limits<double>::infinity(), most);
}

void PlaneEngine::requireOnPlane(const Rect& box) {
    if (!wholePlane.contains(box)) throw Error("a cell would pass 2^61 cells from the origin");
}

}  // namespace teralife
