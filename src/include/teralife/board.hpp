#pragma once

#include <vector>

#include "teralife/bits.hpp"
#include "teralife/geometry.hpp"

namespace teralife {

/// How written cells meet those already there.
enum class Blend {
    replace,  ///< Live and dead cells are both written.
    paint,    ///< Live cells are set.
    erase,    ///< Live cells clear what is under them.
};

enum class Turn { clockwise, flipLeftRight, flipTopBottom };

/// Where a region lies after turning about its middle.
constexpr Rect turnedInPlace(const Rect& region, Turn turn) {
    if (turn != Turn::clockwise) return region;
    return Rect::centred({region.height, region.width}).moved(region.centre());
}

/// A rectangle of cells as a value: row-major, a bit a cell, padding bits always zero.
class Board {
public:
    Board() = default;
    /// All dead.
    explicit Board(Size size);
    /// Takes over rows that are already packed.
    Board(Size size, std::vector<std::uint64_t> words);

    friend bool operator==(const Board&, const Board&) = default;

    Size size() const { return size_; }
    Coord width() const { return size_.width; }
    Coord height() const { return size_.height; }

    /// Callers that write must leave the padding zero, or call clearPadding.
    BitRow row(Coord y) { return words().subspan(y * stride_, stride_); }
    ConstBitRow row(Coord y) const { return words().subspan(y * stride_, stride_); }
    BitRow words() { return words_; }
    ConstBitRow words() const { return words_; }
    void clearPadding();

    bool get(Coord x, Coord y) const { return (row(y)[x >> 6] >> (x & 63) & 1) != 0; }
    void set(Coord x, Coord y, bool alive = true);

    /// Writes `source` with its top-left cell at `at`. What falls outside is dropped.
    void blit(const Board& source, Point at, Blend blend = Blend::replace);
    /// A copy of `region`; cells outside the board are dead.
    Board cropped(const Rect& region) const;
    Board turned(Turn turn) const;

private:
    Size size_;
    Coord stride_ = 0;
    std::vector<std::uint64_t> words_;
};

/// Writes the first `count` cells of `source` into `target` from cell `x` on, clipped to it.
void blitRow(BitRow target, Coord x, ConstBitRow source, Coord count, Blend blend);

}  // namespace teralife
