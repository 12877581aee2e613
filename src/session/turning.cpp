#include "session/turning.hpp"

#include "core/patches.hpp"

namespace teralife {
namespace {

Point placeAfterTurning(const Rect& part, const Rect& region, Turn turn) {
    const Point fromStart = part.origin() - region.origin();
    const Point fromEnd{region.right() - part.right(), region.bottom() - part.bottom()};
    const Point corner = turnedInPlace(region, turn).origin();
    if (turn == Turn::clockwise) return corner + Point{fromEnd.y, fromStart.x};
    if (turn == Turn::flipLeftRight) return corner + Point{fromEnd.x, fromStart.y};
    return corner + Point{fromStart.x, fromEnd.y};
}

}  // namespace

SharedCells turnedCells(const PlaneEngine& engine, const Rect& region, Turn turn) {
    const auto turned = std::make_shared<PatchList>();
    const PatchVisitor keep = [&](Point origin, ConstBitRow rows) { turned->add(origin, rows); };
    engine.visitPatchesIn(region, [&](Point origin, ConstBitRow rows) {
        const Rect part = Rect::at(origin, {wordBits, std::ssize(rows)}).clipped(region);
        Board cells(part.size());
        paintPatch(cells, {origin - part.origin(), rows});
        visitPatchesOf(cells.turned(turn), placeAfterTurning(part, region, turn), keep);
    });
    return turned;
}

}  // namespace teralife
