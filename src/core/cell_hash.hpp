#pragma once

#include <cstdint>

#include "teralife/bits.hpp"

namespace teralife {

/// The hash of a set of live cells: the sum of 2^x * B^y over them, modulo a 63-bit prime.
///
/// A sum does not depend on how its cells are grouped or ordered, so threads, textures and
/// quadtree nodes each hash their own part. With 2 as the base for x, a packed word is its own
/// contribution, and a row costs one multiplication a word.
class CellHash {
public:
    /// Adds a row of cells whose first bit is at `start`. No cell may be added twice.
    void add(Point start, ConstBitRow words);
    /// Adds up to 64 rows of one word each.
    void addPatch(Point origin, ConstBitRow rows);
    /// Adds the cells of `part`, moved by `offset`.
    void add(const CellHash& part, Point offset = {});

    std::uint64_t value() const;

private:
    std::uint64_t weightOf(Point cell);

    std::uint64_t sum_ = 0;
    // Rows mostly arrive one below the other, so each weight is derived from the last.
    Point lastCell_;
    std::uint64_t lastWeight_ = 1;
};

}  // namespace teralife
