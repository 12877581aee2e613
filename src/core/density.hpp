#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <vector>

#include "core/board.hpp"

namespace teralife {

/// A region cut into square blocks, each of which becomes one sample of a reduced picture.
struct SampleGrid {
    static constexpr Coord maxBlock = 1 << 15;

    Rect region;      ///< Where it ends inside a block, the rest of that block counts as dead.
    Coord block = 1;  ///< Cells a side: a power of two, up to maxBlock.

    friend bool operator==(const SampleGrid&, const SampleGrid&) = default;
    Size samples() const { return {ceilDiv(region.width, block), ceilDiv(region.height, block)}; }
};

/// The live share of each block in 255ths, row-major. It is rounded up, so 0 means empty.
using DensityLevels = std::vector<std::uint8_t>;

/// Reduces cells to density levels. Threads may add bands at the same time.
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

}  // namespace teralife
