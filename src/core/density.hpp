#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <vector>

#include "teralife/board.hpp"

namespace teralife {

/// A region cut into square blocks, each of which becomes one sample of a reduced picture.
struct SampleGrid {
    /// Up to this size, a block's count fits in 32 bits.
    static constexpr Coord maxNarrowBlock = 1 << 15;
    static constexpr Coord maxBlock = Coord{1} << 48;

    Rect region;      ///< Where it ends inside a block, the rest of that block counts as dead.
    Coord block = 1;  ///< Cells a side: a power of two.

    friend bool operator==(const SampleGrid&, const SampleGrid&) = default;
    Size samples() const { return {ceilDiv(region.width, block), ceilDiv(region.height, block)}; }
    /// The grid of only these samples.
    SampleGrid part(const Rect& some) const {
        return {some.scaled({block, block}).moved(region.origin()).clipped(region), block};
    }
};

/// The live share of each block in 255ths, row-major. It is rounded up, so 0 means empty.
using DensityLevels = std::vector<std::uint8_t>;

/// Reduces cells to density levels, in narrow blocks. Threads may add bands at the same time.
class DensityCounter {
public:
    explicit DensityCounter(const SampleGrid& grid);

    /// Counts rows as wide as the grid's region, the first of which is row `y` of the board.
    void add(Coord y, const Board& band);
    DensityLevels levels() const;

private:
    SampleGrid grid_;
    Coord stride_;
    std::vector<std::uint32_t> counts_;
    std::array<std::mutex, 64> rowLocks_;
};

/// The same for cells that are few and far between, in blocks of 8 or more.
class SparseDensity {
public:
    explicit SparseDensity(const SampleGrid& grid);

    bool isInOneSample(const Rect& cells) const;
    /// Adds to the sample that has this cell.
    void add(Point cell, std::uint64_t count);
    /// Adds a patch, as a PatchVisitor has it.
    void add(Point origin, ConstBitRow rows);
    DensityLevels levels() const;

private:
    Coord indexOf(Point cell) const;

    SampleGrid grid_;
    int blockShift_;
    Coord stride_;
    std::vector<std::uint64_t> counts_;
};

}  // namespace teralife
