#include "core/density.hpp"

#include <algorithm>

namespace teralife {
namespace {

struct Levels {
    using uint = std::uint32_t;
#include "shared/density.glsl"
};

constexpr Coord byteBits = 8;
/// A byte holds the sum of this many rows of eight cells.
constexpr Coord rowsPerSum = 31;

/// Adds per-byte sums to a row of counts. Blocks narrower than a byte have several sums a byte,
/// one in each of `Slices` consecutive arrays; wider ones take 2^shift bytes each.
template <Coord Slices>
void addSums(const std::uint8_t* sums, Coord bytes, int shift, std::uint32_t* counts) {
    if (shift > 0) {
        for (Coord i = 0; i < bytes; ++i) counts[i >> shift] += sums[i];
        return;
    }
    for (Coord i = 0; i < bytes; ++i) {
        for (Coord slice = 0; slice < Slices; ++slice) {
            counts[i * Slices + slice] += sums[slice * bytes + i];
        }
    }
}

}  // namespace

DensityCounter::DensityCounter(const SampleGrid& grid)
    : grid_(grid),
      stride_(ceilDiv(roundUp(grid.region.width, wordBits), grid.block)),
      counts_(stride_ * grid.samples().height) {}

void DensityCounter::add(Coord y, const Board& band) {
    constexpr std::array adders{addSums<8>, addSums<4>, addSums<2>, addSums<1>};
    const int blockShift = std::countr_zero(static_cast<std::uint64_t>(grid_.block));
    const Coord slices = std::max<Coord>(1, byteBits / grid_.block);
    const Coord words = wordsFor(band.width());
    const std::uint64_t firstSlice = lowBits(byteBits / slices) * 0x0101010101010101;
    const Coord top = y - grid_.region.y;

    std::vector<std::uint64_t> sums(slices * words);
    for (Coord row = 0; row < band.height();) {
        const Coord sampleRow = (top + row) / grid_.block;
        const Coord end =
            std::min({band.height(), row + rowsPerSum, (sampleRow + 1) * grid_.block - top});
        std::ranges::fill(sums, 0);
        for (; row < end; ++row) {
            const ConstBitRow cells = band.row(row);
            for (Coord slice = 0; slice < slices; ++slice) {
                const std::uint64_t mask = firstSlice << (slice * grid_.block);
                std::uint64_t* sum = &sums[slice * words];
                for (Coord i = 0; i < words; ++i) sum[i] += countBitsPerByte(cells[i] & mask);
            }
        }
        const std::scoped_lock lock(rowLocks_[sampleRow % rowLocks_.size()]);
        adders[std::min(blockShift, 3)](reinterpret_cast<const std::uint8_t*>(sums.data()),
                                        words * byteBits, blockShift - 3,
                                        &counts_[sampleRow * stride_]);
    }
}

DensityLevels DensityCounter::levels() const {
    const auto [width, height] = grid_.samples();
    const int areaShift = 2 * std::countr_zero(static_cast<std::uint64_t>(grid_.block));
    DensityLevels levels(width * height);
    for (Coord y = 0; y < height; ++y) {
        const auto row = std::span(counts_).subspan(y * stride_, width);
        std::ranges::transform(row, levels.begin() + y * width, [areaShift](std::uint32_t count) {
            return static_cast<std::uint8_t>(Levels().densityLevel(count, areaShift));
        });
    }
    return levels;
}

SparseDensity::SparseDensity(const SampleGrid& grid)
    : grid_(grid),
      blockShift_(std::countr_zero(static_cast<std::uint64_t>(grid.block))),
      stride_(grid.samples().width),
      counts_(stride_ * grid.samples().height) {}

Coord SparseDensity::indexOf(Point cell) const {
    const Point place = cell - grid_.region.origin();
    return (place.y >> blockShift_) * stride_ + (place.x >> blockShift_);
}

bool SparseDensity::isInOneSample(const Rect& cells) const {
    return cells.width <= grid_.block && grid_.region.contains(cells) &&
           indexOf(cells.origin()) == indexOf({cells.right() - 1, cells.bottom() - 1});
}

void SparseDensity::add(Point cell, std::uint64_t count) {
    std::uint64_t& total = counts_[indexOf(cell)];
    total += std::min(count, allBits - total);
}

void SparseDensity::add(Point origin, ConstBitRow rows) {
    const Rect inside = Rect::at(origin, {wordBits, std::ssize(rows)}).clipped(grid_.region);
    const std::uint64_t columns = columnsIn(inside, origin);
    // Moved east this far, each byte of a row lies in one sample. What falls off is a ninth byte.
    const Coord shift = (origin.x - grid_.region.x) & (byteBits - 1);
    for (Coord y = inside.y, bottom = 0; y < inside.bottom(); y = bottom) {
        const Coord sampleEnd = grid_.region.y + ((y - grid_.region.y) | (grid_.block - 1)) + 1;
        bottom = std::min({sampleEnd, inside.bottom(), y + rowsPerSum});
        const ConstBitRow band = rows.subspan(y - origin.y, bottom - y);
        const auto addBytes = [&](Coord x, auto partOf) {
            std::uint64_t sums = 0;
            for (const std::uint64_t row : band) sums += countBitsPerByte(partOf(row & columns));
            for (; sums != 0; sums >>= byteBits, x += byteBits) {
                if ((sums & 0xFF) != 0) counts_[indexOf({x, y})] += sums & 0xFF;
            }
        };
        addBytes(origin.x - shift, [shift](std::uint64_t row) { return row << shift; });
        std::uint64_t occupied = 0;
        for (const std::uint64_t row : band) occupied |= row;
        if ((occupied & ~lowBits(wordBits - shift)) == 0) continue;
        addBytes(origin.x - shift + wordBits,
                 [shift](std::uint64_t row) { return row >> (wordBits - shift); });
    }
}

DensityLevels SparseDensity::levels() const {
    // A larger block is scaled down to the largest that a level can be worked out for.
    const int areaShift =
        std::min(2 * blockShift_, 2 * std::countr_zero(std::uint64_t{SampleGrid::maxNarrowBlock}));
    const int excess = std::min(2 * blockShift_ - areaShift, 63);
    DensityLevels levels(counts_.size());
    for (std::size_t i = 0; i < levels.size(); ++i) {
        if (counts_[i] == 0) continue;
        const auto count = static_cast<std::uint32_t>(((counts_[i] - 1) >> excess) + 1);
        levels[i] = static_cast<std::uint8_t>(Levels().densityLevel(count, areaShift));
    }
    return levels;
}

}  // namespace teralife
