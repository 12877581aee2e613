#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "core/cell_hash.hpp"
#include "teralife/board.hpp"

namespace teralife {

struct Census {
    std::uint64_t population = 0;
    Rect box;  ///< The smallest rectangle around the live cells; empty when there are none.

    friend bool operator==(const Census&, const Census&) = default;
    /// Adds cells that are not yet counted. Throws if the population passes 64 bits.
    void add(const Census& part, Point offset = {});
    void add(Point start, ConstBitRow words);
};

/// Receives part of one row: bit 0 of the first word is the cell at `start`.
using SpanVisitor = std::function<void(Point start, ConstBitRow words)>;

/// Receives up to 64 rows of one word each: bit 0 of the first is the cell at `origin`.
using PatchVisitor = std::function<void(Point origin, ConstBitRow rows)>;

/// The smallest rectangle around a patch's live cells.
Rect boxOfPatch(Point origin, ConstBitRow rows);

class QuadTree;
struct QuadNode;

/// Anything that holds live cells: a file's content or an engine. Its readers stream, so their
/// memory does not follow the bounding box.
class CellSource {
public:
    virtual ~CellSource() = default;

    /// Visits every live cell once, in reading order. Dead stretches may be left out.
    virtual void visit(const SpanVisitor& visitor) const = 0;
    /// Visits every live cell once, in whatever order is quickest.
    virtual void visitPatches(const PatchVisitor& visitor) const;
    /// Null unless the cells are best taken as a tree, which may hold more than could ever be
    /// visited.
    virtual std::shared_ptr<const QuadTree> asTree() const { return nullptr; }
    /// Nothing unless the cells are kept as a tree, however little it shares.
    virtual std::optional<std::vector<QuadNode>> ownNodes() const;
    virtual Census census() const;
    virtual CellHash hash() const;
};

/// Hears what share of a long job is done, from 0 to 1. It may throw to cancel the job.
using Progress = std::function<void(double)>;

using SharedCells = std::shared_ptr<const CellSource>;

/// The cells of `board`, with its top-left cell at `origin`.
SharedCells cellsOf(Board board, Point origin = {});
SharedCells moved(SharedCells cells, Point offset);
/// The same cells, whose visits report how far down they are.
SharedCells watched(SharedCells cells, Progress progress);

/// Visits every row of `frame`, dead ones too, from the top. Padding bits are zero.
void forEachRow(const CellSource& cells, const Rect& frame,
                const std::function<void(ConstBitRow)>& visitor);
/// The same rows as image formats pack them: the leftmost cell is a byte's highest bit.
void forEachBitmapRow(const CellSource& cells, const Rect& frame,
                      const std::function<void(std::span<const std::byte>)>& visitor);
/// The other way: fills `row` from `width` pixels.
void fromBitmapRow(const void* bytes, Coord width, BitRow row);
/// Fills `bytes` with a 0 or 1 for each cell.
void cellsToBytes(ConstBitRow cells, std::span<std::uint8_t> bytes);
Board toBoard(const CellSource& cells, const Rect& frame);

/// Calls `visitor(start, length)` for the runs of live cells, in reading order. A run is never
/// split in two.
template <class Visitor>
void forEachRun(const CellSource& cells, Visitor visitor) {
    Point open;
    Coord length = 0;
    cells.visit([&](Point start, ConstBitRow words) {
        for (std::uint64_t word : words) {
            while (word != 0) {
                // Adding its lowest bit to a run carries into the bit just past the run.
                const std::uint64_t carried = word + (word & -word);
                const Coord first = std::countr_zero(word);
                if (start.x + first != open.x + length || start.y != open.y) {
                    if (length != 0) visitor(open, length);
                    open = {start.x + first, start.y};
                    length = 0;
                }
                length += std::countr_zero(carried) - first;
                word &= carried;
            }
            start.x += wordBits;
        }
    });
    if (length != 0) visitor(open, length);
}

}  // namespace teralife
