#pragma once

#include "core/patches.hpp"
#include "core/plane_engine.hpp"

namespace teralife {

/// A region of the plane as it would be after turning in place. It is turned patch by patch, so its
/// empty parts cost nothing.
class TurnedCells final : public CellSource {
public:
    TurnedCells(const PlaneEngine& engine, const Rect& region, Turn turn)
        : engine_(engine), region_(region), turn_(turn) {}

    void visit(const SpanVisitor& visitor) const override { PatchList(*this).visit(visitor); }

    void visitPatches(const PatchVisitor& visitor) const override {
        engine_.visitPatchesIn(region_, [&](Point origin, ConstBitRow rows) {
            const Rect part = Rect::at(origin, {wordBits, std::ssize(rows)}).clipped(region_);
            Board cells(part.size());
            paintPatch(cells, {origin - part.origin(), rows});
            visitPatchesOf(cells.turned(turn_), placeOf(part), visitor);
        });
    }

    Census census() const override {
        Census census;
        visitPatches([&](Point origin, ConstBitRow rows) {
            Census part{0, boxOfPatch(origin, rows)};
            for (const std::uint64_t row : rows) part.population += countBits(row);
            census.add(part);
        });
        return census;
    }

private:
    Point placeOf(const Rect& part) const {
        const Point fromStart = part.origin() - region_.origin();
        const Point fromEnd{region_.right() - part.right(), region_.bottom() - part.bottom()};
        const Point corner = turnedInPlace(region_, turn_).origin();
        if (turn_ == Turn::clockwise) return corner + Point{fromEnd.y, fromStart.x};
        return corner + (turn_ == Turn::flipLeftRight ? Point{fromEnd.x, fromStart.y}
                                                      : Point{fromStart.x, fromEnd.y});
    }

    const PlaneEngine& engine_;
    Rect region_;
    Turn turn_;
};

}  // namespace teralife
