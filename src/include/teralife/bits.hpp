// Rows of cells packed into words: cell x is bit x % 64 of word x / 64.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "teralife/geometry.hpp"

namespace teralife {

using BitRow = std::span<std::uint64_t>;
using ConstBitRow = std::span<const std::uint64_t>;

inline constexpr Coord wordBits = 64;
inline constexpr std::uint64_t allBits = ~std::uint64_t{0};

constexpr Coord wordsFor(Coord cells) {
    return (cells + wordBits - 1) / wordBits;
}

/// The bits below `count`, which may lie outside 0 to 64.
constexpr std::uint64_t lowBits(Coord count) {
    if (count <= 0) return 0;
    return count >= wordBits ? allBits : (std::uint64_t{1} << count) - 1;
}

/// The bits of a word that starts at `start` that lie in the columns of `region`.
constexpr std::uint64_t columnsIn(const Rect& region, Point start) {
    return lowBits(region.right() - start.x) & ~lowBits(region.x - start.x);
}

/// The 64 cells from `x` on. Cells outside the row, on either side, are dead.
inline std::uint64_t wordAt(ConstBitRow row, Coord x) {
    const auto word = [row](Coord index) {
        return index >= 0 && index < std::ssize(row) ? row[index] : 0;
    };
    const Coord shift = x & (wordBits - 1);
    const std::uint64_t low = word(x >> 6) >> shift;
    return shift == 0 ? low : low | word((x >> 6) + 1) << (wordBits - shift);
}

/// Makes `count` cells live, from `x` on.
inline void setRun(BitRow row, Coord x, Coord count) {
    Coord index = x >> 6;
    Coord end = (x & (wordBits - 1)) + count;
    std::uint64_t bits = allBits << (x & (wordBits - 1));
    for (; end > wordBits; end -= wordBits, bits = allBits) row[index++] |= bits;
    row[index] |= bits & lowBits(end);
}

/// Each byte's number of set bits, in that byte. Unlike std::popcount, this vectorises.
constexpr std::uint64_t countBitsPerByte(std::uint64_t word) {
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F;
}

constexpr std::uint64_t countBits(std::uint64_t word) {
    return countBitsPerByte(word) * 0x0101010101010101 >> 56;
}

/// Reverses each byte: image formats put their leftmost pixel in a byte's highest bit.
constexpr std::uint64_t mirrorBytes(std::uint64_t word) {
    word = (word >> 1 & 0x5555555555555555) | (word & 0x5555555555555555) << 1;
    word = (word >> 2 & 0x3333333333333333) | (word & 0x3333333333333333) << 2;
    return (word >> 4 & 0x0F0F0F0F0F0F0F0F) | (word & 0x0F0F0F0F0F0F0F0F) << 4;
}

static_assert(std::endian::native == std::endian::little,
              "packed rows are handed to files and to OpenGL as bytes");

}  // namespace teralife
