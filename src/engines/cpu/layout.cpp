#include "engines/cpu/layout.hpp"

#include <limits>

namespace teralife::cpu {
namespace {

constexpr Coord tileRows = 64;
/// Between strips, the two margins make one whole word.
constexpr Coord sharedMargin = wordBits / 2;
constexpr Coord fewestStripWords = 16;
static_assert(maxDepth <= sharedMargin && maxDepth + maxLanes <= tileRows);

/// The time of a generation, in units of stepping one vector once.
double costOf(const Layout& layout, int threads) {
    constexpr double rowEnds = 1.2;        // Wrapping a row's two ends, in vectors.
    constexpr double loadAndStore = 2.5;   // Per vector and pass.
    constexpr double loadAcrossBands = 3;  // Per vector of the rows above and below a band.
    constexpr double passSetUp = 100;

    const auto depth = static_cast<double>(layout.depth);
    const auto vectors = static_cast<double>(layout.rowVectors);
    const auto rows = static_cast<double>(layout.strips * layout.bandRows);
    const auto runs = static_cast<double>(std::max<Coord>(layout.strips, threads));
    const double stepping = (rows + runs * (depth - 1)) * (vectors + rowEnds);
    const double moving = vectors * (rows * loadAndStore + runs * 2 * depth * loadAcrossBands);
    return stepping + (moving + passSetUp) / depth;
}

}  // namespace

Layout Layout::plan(Size size, Edges edges, Coord lanes, int threads) {
    Layout trial{size, edges, lanes, ceilDiv(size.height, lanes)};
    trial.tilesPerStrip = std::max<Coord>(1, trial.bandRows / tileRows);
    const Coord words = wordsFor(size.width);

    Layout best;
    double bestCost = std::numeric_limits<double>::infinity();
    const auto consider = [&](Coord stripWords, Coord withMargin) {
        trial.stripWidth = stripWords * wordBits;
        trial.strips = ceilDiv(words, stripWords);
        trial.margin = withMargin;
        trial.rowVectors = wordsFor(trial.widthOf(0) + 2 * trial.margin);
        // A margin is filled from one neighbouring strip, so no strip may be narrower.
        if (trial.rowVectors > maxRowVectors || trial.widthOf(trial.strips - 1) < trial.margin)
            return;
        if (const double cost = costOf(trial, threads); cost < bestCost) {
            best = trial;
            bestCost = cost;
        }
    };
    for (const Coord depth : {maxDepth, Coord{18}, Coord{12}, Coord{6}, Coord{2}, Coord{1}}) {
        trial.depth = depth;
        consider(words, edges == Edges::wrap ? depth : 0);
        for (Coord each = fewestStripWords; each < std::min(words, maxRowVectors); ++each) {
            consider(each, sharedMargin);
        }
    }
    return best;
}

}  // namespace teralife::cpu
