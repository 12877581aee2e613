#pragma once

#include "core/engine.hpp"

namespace teralife {

struct CopiedCells {
    SharedCells cells;
    double bytes = 0;
};

/// What the engines of the unbounded plane share. They store only where there are cells, so every
/// read comes down to visiting patches, and every write to replacing a region.
class PlaneEngine : public Engine {
public:
    Board read(const Rect& region) const override;
    void write(Point at, const Board& cells, Blend blend) override;
    void paint(const CellSource& cells) final { replace({}, cells); }
    void clear(const Rect& region) final { replace(region, *cellsOf({})); }
    /// Kills the cells of `region`, and adds `cells`. If they do not fit, it throws, and no cell
    /// has changed.
    virtual void replace(const Rect& region, const CellSource& cells) = 0;
    CellHash hash() const override;
    void visit(const SpanVisitor& visitor) const override { copy().cells->visit(visitor); }
    void visitPatches(const PatchVisitor& visitor) const final {
        visitPatchesIn(wholePlane, visitor);
    }
    void visitPatchesIn(const Rect& region, const PatchVisitor& visitor) const override = 0;

    /// The same cells as they are now, in whichever form is quickest to make and to paint.
    CopiedCells copy() const;

protected:
    explicit PlaneEngine(const Rule& rule) : Engine(World::plane(rule)) {}

    std::uint64_t step(std::uint64_t most) final;
    std::uint64_t stepFor(double seconds, std::uint64_t most) override = 0;

    /// Throws unless `box` is within wholePlane.
    static void requireOnPlane(const Rect& box);
};

/// Adds a patch's live cells to square blocks of `Side` cells, in a grid that starts at (0, 0).
/// `rowsOf(place)` gives a block's rows, and is asked only for blocks that gain a cell.
template <Coord Side, class RowsOf>
void addToBlocks(Point origin, ConstBitRow rows, RowsOf rowsOf) {
    while (!rows.empty()) {
        const Coord top = floorMod(origin.y, Side);
        const ConstBitRow band = rows.first(std::min(std::ssize(rows), Side - top));
        std::uint64_t occupied = 0;
        for (const std::uint64_t row : band) occupied |= row;
        for (Coord left = -floorMod(origin.x, Side); left < wordBits; left += Side) {
            const auto partOf = [left](std::uint64_t row) {
                return (left < 0 ? row << -left : row >> left) & lowBits(Side);
            };
            if (partOf(occupied) == 0) continue;
            std::uint64_t* to =
                rowsOf(Point{(origin.x + left) / Side, (origin.y - top) / Side}) + top;
            for (const std::uint64_t row : band) *to++ |= partOf(row);
        }
        origin.y += std::ssize(band);
        rows = rows.subspan(band.size());
    }
}

}  // namespace teralife
