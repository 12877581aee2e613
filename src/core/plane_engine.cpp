#include "core/plane_engine.hpp"

#include <limits>

#include "core/error.hpp"
#include "core/patches.hpp"
#include "core/quad_tree.hpp"

namespace teralife {

CopiedCells PlaneEngine::copy() const {
    if (const auto tree = asTree()) return {tree, tree->bytes()};
    const auto list = std::make_shared<PatchList>(*this);
    return {list, list->bytes()};
}

Board PlaneEngine::read(const Rect& region) const {
    Board board(region.size());
    visitPatchesIn(region, [&](Point origin, ConstBitRow rows) {
        paintPatch(board, {origin - region.origin(), rows});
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

std::uint64_t PlaneEngine::step(std::uint64_t most) {
    return stepFor(std::numeric_limits<double>::infinity(), most);
}

void PlaneEngine::requireOnPlane(const Rect& box) {
    if (!wholePlane.contains(box)) throw Error("a cell would pass 2^61 cells from the origin");
}

}  // namespace teralife
