#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/cell_source.hpp"
#include "core/compiled_rule.hpp"
#include "core/soup.hpp"
#include "engines/cpu/layout.hpp"
#include "engines/cpu/square.hpp"

namespace teralife::cpu {

/// Consecutive rows of one strip.
struct Run {
    Coord strip = 0;
    Coord firstRow = 0;
    Coord endRow = 0;
};

/// Several generations, from one buffer into the other.
struct Pass {
    const Layout& layout;
    const CompiledRule& rule;
    const std::uint64_t* source;
    std::uint64_t* target;
    std::uint64_t firstGeneration;
    Coord depth;
};

/// What a square of the plane is to go through. Its rule's lines are horizontal.
struct Generations {
    const CompiledRule& rule;
    std::uint64_t first;
    Coord count;
};

/// For each lane, where a strip's cells lie in an ordinary packed row.
using PlainRows = std::array<std::uint64_t*, maxLanes>;

/// The vector code, as compiled for one instruction set.
struct Kernels {
    std::string name;
    Coord lanes;
    /// The cost of B3/S23 in this set's logic instructions.
    double operationsPerWord;

    void (*step)(const Pass& pass, const Run& run);
    /// Returns where `next` differs from the middle tile.
    TileColumns (*stepTile)(const Generations& generations, const TilesAround& around, Tile& next);
    /// Returns whether `middle` has a live cell.
    bool (*stepLeaves)(const Generations& generations, const FourLeaves& leaves, Leaf& middle);
    void (*unpack)(const Layout& layout, Coord strip, const std::uint64_t* row,
                   const PlainRows& plain);
    void (*pack)(const Layout& layout, Coord strip, const PlainRows& plain, std::uint64_t* row);
    std::uint64_t (*count)(ConstBitRow words);
    /// The box around a run's live cells, from the board's top-left cell.
    Rect (*extent)(const Layout& layout, const std::uint64_t* buffer, const Run& run);
    Soup::RowMaker soup;
    /// Runs independent logic instructions, for timing, and returns how many.
    std::uint64_t (*spin)(std::uint64_t rounds);
};

/// The instruction sets that this processor runs, fastest first.
const std::vector<Kernels>& availableKernels();

inline Soup::RowMaker fastestSoupRow() {
    return availableKernels().front().soup;
}

/// The cells a second that one core would step if it ran nothing but the B3/S23 circuit's logic
/// instructions, at the rate that it is now measured to run independent ones.
double ceilingOf(const Kernels& kernels, double secondsToMeasure);

}  // namespace teralife::cpu
