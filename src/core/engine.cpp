#include "core/engine.hpp"

#include <limits>
#include <mutex>

#include "core/error.hpp"
#include "core/patches.hpp"
#include "core/stopwatch.hpp"

namespace teralife {
namespace {

Coord bandHeight(Coord width) {
    constexpr Coord bandWords = Coord{1} << 18;  // 2 MiB
    return std::max<Coord>(1, bandWords / std::max<Coord>(1, wordsFor(width)));
}

}  // namespace

void forEachBand(const Rect& region, const std::function<void(const Rect&)>& visitor) {
    forEachPiece(region, {region.width, bandHeight(region.width)}, visitor);
}

void Engine::requireRoomFor(std::uint64_t generations) const {
    if (generations > std::numeric_limits<std::uint64_t>::max() - generation_) {
        throw Error("the generation count would pass 64 bits");
    }
}

void Engine::advance(std::uint64_t generations) {
    requireRoomFor(generations);
    for (const std::uint64_t goal = generation_ + generations; generation_ < goal;)
        generation_ += step(goal - generation_);
}

std::uint64_t Engine::advanceFor(double seconds, std::uint64_t most) {
    requireRoomFor(most);
    const std::uint64_t taken = most == 0 ? 0 : stepFor(seconds, most);
    generation_ += taken;
    return taken;
}

std::uint64_t Engine::stepFor(double seconds, std::uint64_t most) {
    // Short passes cost several times more a generation, so a whole one may overrun this far.
    constexpr double longestWholePass = 0.25;
    constexpr double fastestGrowth = 8;
    constexpr double largestBatch = 0x1p62;

    auto batch = static_cast<std::uint64_t>(nextBatch_);
    if (batch > stride()) batch -= batch % stride();
    const Stopwatch watch;
    batch = step(std::min(batch, most));
    finish();

    const auto pass = static_cast<double>(stride());
    const double rate = static_cast<double>(batch) / watch.seconds();
    const double wanted = std::max(rate * seconds, std::min(pass, rate * longestWholePass));
    const double limit = std::max(pass, static_cast<double>(batch) * fastestGrowth);
    nextBatch_ = std::clamp(wanted, 1.0, std::min(limit, largestBatch));
    return batch;
}

void Engine::paint(const CellSource& cells) {
    const Rect box = cells.census().box.clipped(world_.bounds);
    Rect area;
    Board band;
    cells.visit([&](Point start, ConstBitRow words) {
        if (start.y < box.y || start.y >= box.bottom() || start.x >= box.right()) return;
        if (area.empty() || start.y >= area.bottom()) {
            if (!area.empty()) write(area.origin(), band, Blend::paint);
            area = Rect{box.x, start.y, box.width, bandHeight(box.width)}.clipped(box);
            band = Board(area.size());
        }
        const Coord count = std::min(std::ssize(words) * wordBits, box.right() - start.x);
        blitRow(band.row(start.y - area.y), start.x - area.x, words, count, Blend::paint);
    });
    if (!area.empty()) write(area.origin(), band, Blend::paint);
}

void Engine::clear(const Rect& region) {
    forEachBand(region.clipped(world_.bounds), [&](const Rect& band) {
        write(band.origin(), Board(band.size()), Blend::replace);
    });
}

void Engine::fillRegion(const Rect& region, const Soup& soup, Soup::RowMaker makeRow,
                        const Progress& progress) {
    forEachBand(region, [&](const Rect& band) {
        if (progress)
            progress(static_cast<double>(band.y - region.y) / static_cast<double>(region.height));
        write(band.origin(), soup.cells(band.moved(-region.origin()), makeRow), Blend::replace);
    });
}

void Engine::scan(const Rect& region, const BandVisitor& visitor) const {
    forEachBand(region, [&](const Rect& band) { visitor(band.y, read(band)); });
}

void Engine::visitPatchesIn(const Rect& region, const PatchVisitor& visitor) const {
    forEachBand(region,
                [&](const Rect& band) { visitPatchesOf(read(band), band.origin(), visitor); });
}

void Engine::visit(const Rect& region, const SpanVisitor& visitor) const {
    forEachBand(region, [&](const Rect& band) {
        const Board cells = read(band);
        for (Coord y = 0; y < band.height; ++y) visitor({band.x, band.y + y}, cells.row(y));
    });
}

CellHash Engine::hash() const {
    CellHash whole;
    std::mutex adding;
    scan(world_.bounds, [&](Coord top, const Board& band) {
        CellHash part;
        for (Coord y = 0; y < band.height(); ++y) part.add({0, y}, band.row(y));
        const std::scoped_lock lock(adding);
        whole.add(part, {world_.bounds.x, top});
    });
    return whole;
}

DensityLevels Engine::density(const SampleGrid& grid) const {
    if (grid.block > (world_.isPlane() ? largestDenseBlock : SampleGrid::maxNarrowBlock)) {
        SparseDensity counts(grid);
        visitPatchesIn(grid.region.clipped(world_.bounds),
                       [&](Point origin, ConstBitRow rows) { counts.add(origin, rows); });
        return counts.levels();
    }
    DensityCounter counter(grid);
    scan(grid.region, [&](Coord y, const Board& band) { counter.add(y, band); });
    return counter.levels();
}

}  // namespace teralife
