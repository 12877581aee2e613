// Patches, as a PatchVisitor has them, to and from rows.
#pragma once

#include <vector>

#include "core/cell_source.hpp"

namespace teralife {

struct Patch {
    Point origin;
    ConstBitRow rows;
};

/// Adds the patch's live cells to `board`. What falls outside is dropped.
void paintPatch(Board& board, const Patch& patch);
/// Cuts up a board whose top-left cell is at `origin`.
void visitPatchesOf(const Board& board, Point origin, const PatchVisitor& visitor);
void visitInReadingOrder(std::vector<Patch> patches, const SpanVisitor& visitor);

/// A copy of some cells, as the patches that they were visited in.
class PatchList final : public CellSource {
public:
    PatchList() = default;
    explicit PatchList(const CellSource& cells);
    PatchList(const PatchList&) = delete;
    PatchList& operator=(const PatchList&) = delete;

    /// Its live cells must be new to the list.
    void add(Point origin, ConstBitRow rows);

    double bytes() const;
    Census census() const override { return census_; }
    void visit(const SpanVisitor& visitor) const override {
        visitInReadingOrder(patches_, visitor);
    }
    void visitPatches(const PatchVisitor& visitor) const override;

private:
    void store(Point origin, ConstBitRow rows);

    Census census_;
    std::vector<Patch> patches_;
    /// Each is as large as all before it, and never moves its rows.
    std::vector<std::vector<std::uint64_t>> stores_{1};
    std::size_t rows_ = 0;
};

}  // namespace teralife
