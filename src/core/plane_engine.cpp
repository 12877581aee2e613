#include "core/plane_engine.hpp"

#include <limits>

#include "core/error.hpp"

namespace teralife {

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
    if (blend != Blend::paint) clear(region);
    paint(*cellsOf(std::move(result), region.origin()));
}

CellHash PlaneEngine::hash() const {
    CellHash hash;
    visitPatches([&](Point origin, ConstBitRow rows) { hash.addPatch(origin, rows); });
    return hash;
}

DensityLevels PlaneEngine::density(const SampleGrid& grid) const {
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
