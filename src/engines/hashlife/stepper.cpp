// Gosper's HashLife.
//
// Nothing travels faster than a cell a generation, so a square of side 4n alone decides its middle
// square of side 2n for n generations. That is its full step. Because equal squares are one node,
// the result is worked out once, however often and wherever the square occurs.
//
// A square is 4 by 4 smaller ones. Those overlap as nine half-size squares, whose full steps give a
// 3 by 3 grid at half time. That overlaps as four half-size squares, whose full steps give the four
// quarters of the result. The recursion ends at 64 by 64 cells, which the bit-parallel circuit
// steps in about the time of one cache miss, so that nothing smaller is worth remembering.
//
// A short step is any smaller count. If it is over half a full one, the second stage takes what the
// first leaves; otherwise the first stage only cuts out middles. So any count takes one descent, in
// which each level meets only its full step and one short one. A node remembers one of each.

#include "engines/hashlife/stepper.hpp"

namespace teralife::hashlife {
namespace {

constexpr int lowestLevel = leafLevel + 1;
/// More than a tree has levels, so that a call that goes on from a stop always gets further.
constexpr int squaresBetweenAsking = 100;

/// The 2 by 2 block at (x, y) of a row-major grid.
template <std::size_t Width>
Quad blockAt(const std::array<Id, Width * Width>& grid, std::size_t x, std::size_t y) {
    const std::size_t at = y * Width + x;
    return {grid[at], grid[at + 1], grid[at + Width], grid[at + Width + 1]};
}

Id recall(const Node& node, std::uint64_t key) {
    if (key == 0) return node.afterFullStep;
    return node.shortStep == key ? node.afterShortStep : Node::unknown;
}

void remember(Node& node, std::uint64_t key, Id future) {
    (key == 0 ? node.afterFullStep : node.afterShortStep) = future;
    if (key != 0) node.shortStep = key;
}

}  // namespace

Stepper::Step Stepper::stepOf(int level, std::uint64_t generations) const {
    // Full steps are even, so only the whole step's first generation can be an odd one.
    const bool isFull = std::countr_zero(generations) == level - 2;
    return {generations, isFull ? 0 : 2 * generations + (fromOdd_ ? 1 : 0)};
}

bool Stepper::stepLeaves(const Quad& quarters, std::uint64_t generations, Leaf& middle) const {
    return kernels_.stepLeaves({rule_, fromOdd_ ? 1U : 0U, static_cast<Coord>(generations)},
                               {&forest_.leaf(quarters[0]), &forest_.leaf(quarters[1]),
                                &forest_.leaf(quarters[2]), &forest_.leaf(quarters[3])},
                               middle);
}

template <std::size_t Count>
void Stepper::advanceLeaves(std::array<Id, Count>& squares, const Step& step) {
    // All are stepped before any is stored, so that the table's cache misses hide behind that.
    std::array<Leaf, Count> middles;
    std::array<std::uint64_t, Count> hashes;
    std::array<std::size_t, Count> places;
    std::size_t made = 0;
    for (std::size_t i = 0; i < Count; ++i) {
        if (squares[i] == 0) continue;
        Node& node = forest_.node(squares[i]);
        if (const Id known = recall(node, step.key); known != Node::unknown) {
            squares[i] = known;
        } else if (stepLeaves(node.quarters, step.generations, middles[made])) {
            forest_.prefetchLeaf(hashes[made] = middles[made].hash());
            places[made++] = i;
        } else {
            remember(node, step.key, squares[i] = 0);
        }
    }
    for (std::size_t i = 0; i < made; ++i) {
        Id& square = squares[places[i]];
        Node& node = forest_.node(square);
        remember(node, step.key, square = forest_.add(middles[i], hashes[i]));
    }
}

template <std::size_t Count>
bool Stepper::advanceAll(std::array<Id, Count>& squares, int level, std::uint64_t generations) {
    const Step step = stepOf(level, generations);
    if (level == lowestLevel) {
        advanceLeaves(squares, step);
        return true;
    }
    std::array<Id, Count> futures{};
    for (std::size_t i = 0; i < Count; ++i) {
        if (squares[i] == 0) continue;
        Node& node = forest_.node(squares[i]);
        futures[i] = recall(node, step.key);
        if (futures[i] != Node::unknown) continue;
        futures[i] = workOut(squares[i], level, generations);
        if (futures[i] == Node::unknown) {
            unfinished.insert(unfinished.end(), squares.begin(), squares.end());
            return false;
        }
        remember(node, step.key, futures[i]);
        ++(step.key == 0 ? work.fullSteps : work.shortSteps);
    }
    squares = futures;
    return true;
}

Id Stepper::middleOf(const Quad& quarters, int level) {
    if (quarters == Quad{}) return 0;
    if (level == lowestLevel) {
        Leaf middle;
        return stepLeaves(quarters, 0, middle) ? forest_.add(middle) : 0;
    }
    Quad inner;
    for (int i = 0; i < 4; ++i) inner[i] = forest_.quarters(quarters[i])[3 - i];
    return forest_.join(inner);
}

/// Returns Node::unknown if it was stopped.
Id Stepper::workOut(Id square, int level, std::uint64_t generations) {
    if (--untilAsking_ == 0) {
        untilAsking_ = squaresBetweenAsking;
        if ((*shouldStop_)()) return Node::unknown;
    }
    const Quad quarters = forest_.quarters(square);
    std::array<Id, 16> sixteen;
#pragma GCC unroll 16
    for (int i = 0; i < 16; ++i)
        sixteen[i] = forest_.quarters(quarters[i / 8 * 2 + i / 2 % 2])[i / 4 % 2 * 2 + i % 2];
    const auto block = [&](std::size_t x, std::size_t y) { return blockAt<4>(sixteen, x, y); };

    std::array<Id, 9> firstStage{};
    std::array<Id, 9> nine;
    if (const std::uint64_t half = std::uint64_t{1} << std::min(level - 3, 63);
        generations > half) {
        const auto [north, west, centre, east, south] =
            forest_.joinAll<5>({block(1, 0), block(0, 1), block(1, 1), block(2, 1), block(1, 2)});
        nine = firstStage = {quarters[0], north,       quarters[1], west,       centre,
                             east,        quarters[2], south,       quarters[3]};
        if (!advanceAll(nine, level - 1, half)) return Node::unknown;
        generations -= half;
    } else {
        for (std::size_t i = 0; i < 9; ++i) nine[i] = middleOf(block(i % 3, i / 3), level - 1);
    }
    Quad four = forest_.joinAll<4>({blockAt<3>(nine, 0, 0), blockAt<3>(nine, 1, 0),
                                    blockAt<3>(nine, 0, 1), blockAt<3>(nine, 1, 1)});
    if (advanceAll(four, level - 1, generations)) return forest_.join(four);
    // To come this far again takes the first stage's results.
    unfinished.insert(unfinished.end(), firstStage.begin(), firstStage.end());
    return Node::unknown;
}

std::optional<Tree> Stepper::advance(Tree tree, std::uint64_t generations, bool fromOdd,
                                     const std::function<bool()>& shouldStop) {
    fromOdd_ = fromOdd;
    shouldStop_ = &shouldStop;
    untilAsking_ = squaresBetweenAsking;
    unfinished.clear();
    // The middle of the square must hold all that the pattern can grow into.
    const int level =
        std::max(tree.level + 2, static_cast<int>(std::bit_width(generations - 1)) + 3);
    while (tree.level < level) tree = forest_.grown(tree);
    std::array<Id, 1> square{tree.root};
    if (!advanceAll(square, level, generations)) return std::nullopt;
    return forest_.shrunk({square[0], level - 1});
}

}  // namespace teralife::hashlife
