#include "engines/following_engine.hpp"

#include "core/error.hpp"
#include "core/stopwatch.hpp"

namespace teralife {
namespace {

/// The four strips of `outer` that lie outside `inner`.
std::array<Rect, 4> frameBetween(const Rect& outer, const Rect& inner) {
    if (inner.empty()) return {outer};
    return {{{outer.x, outer.y, outer.width, inner.y - outer.y},
             {outer.x, inner.bottom(), outer.width, outer.bottom() - inner.bottom()},
             {outer.x, inner.y, inner.x - outer.x, inner.height},
             {inner.right(), inner.y, outer.right() - inner.right(), inner.height}}};
}

/// Adds the live cells of `region` to another engine.
void lend(const Engine& from, Engine& to, const Rect& region) {
    forEachBand(region, [&](const Rect& band) {
        const Board cells = from.read(band);
        const bool any =
            std::ranges::any_of(cells.words(), [](std::uint64_t word) { return word != 0; });
        if (any) to.write(band.origin(), cells, Blend::paint);
    });
}

double occupiedAreaOf(const cpu::SparseEngine& engine) {
    double area = 0;
    engine.visitPatches([&](Point, ConstBitRow) { area += cpu::Tile::side * cpu::Tile::side; });
    return area;
}

/// The box around as many of the patches as leaves it mostly occupied.
Rect bulkOf(const CellSource& cells) {
    constexpr double cellsPerPatch = 8.0 * wordBits * wordBits;
    std::vector<Coord> columns;
    std::vector<Coord> rows;
    cells.visitPatches([&](Point origin, ConstBitRow) {
        columns.push_back(origin.x);
        rows.push_back(origin.y);
    });
    if (rows.empty()) return {0, 0, 1, 1};
    std::ranges::sort(columns);
    std::ranges::sort(rows);
    const std::size_t last = rows.size() - 1;
    for (std::size_t left = 0; 2 * left < last; left = 2 * left + 1) {
        const Rect box =
            Rect::spanning({columns[left], rows[left]},
                           {columns[last - left] + wordBits, rows[last - left] + wordBits});
        if (box.size().area() <= cellsPerPatch * static_cast<double>(rows.size())) return box;
    }
    return {columns[last / 2], rows[last / 2], wordBits, wordBits};
}

}  // namespace

FollowingEngine::FollowingEngine(const Rule& rule, CoreMaker makeCore, double memoryBytes,
                                 const cpu::Options& options, Coord halo)
    : PlaneEngine(rule),
      makeCore_(std::move(makeCore)),
      halo_(halo),
      reach_(halo),
      core_(Rect{}.grown(halo)),
      coreEngine_(makeCore_({core_.grown(halo), Edges::dead, rule})),
      outskirts_(rule, memoryBytes, options) {}

std::uint64_t FollowingEngine::stepFor(double seconds, std::uint64_t most) {
    const Stopwatch watch;
    if (outskirts_.storedArea() > chooseAt_ && occupiedAreaOf(outskirts_) > chooseAt_) moveCore();
    const std::uint64_t taken = stepBoth(static_cast<Coord>(std::min<std::uint64_t>(most, reach_)));
    finish();
    const Coord shortest = std::min(halo_, static_cast<Coord>(stride()));
    reach_ = std::clamp(watch.seconds() > seconds ? reach_ / 2 : reach_ * 2, shortest, halo_);
    return taken;
}

std::uint64_t FollowingEngine::stepBoth(Coord generations) {
    const auto outside = frameBetween(core_.grown(generations), core_);
    outskirts_.setGeneration(generation());
    coreEngine_->setGeneration(generation());
    std::uint64_t taken = 0;
    try {
        for (const Rect& strip : frameBetween(core_, core_.grown(-generations)))
            lend(*coreEngine_, outskirts_, strip);
        for (const Rect& strip : outside) lend(outskirts_, *coreEngine_, strip);
        // First, because it may fall short.
        taken = outskirts_.advanceFor(std::numeric_limits<double>::infinity(), generations);
    } catch (const Error&) {
        outskirts_.clear(core_);
        for (const Rect& strip : outside) coreEngine_->clear(strip);
        throw;
    }
    coreEngine_->advance(taken);
    outskirts_.clear(core_);
    const Rect reached = coreEngine_->census().box;
    for (const Rect& strip : frameBetween(core_.grown(halo_), core_))
        coreEngine_->clear(strip.clipped(reached));
    if (reached.empty()) chooseAt_ = 0;
    return taken;
}

void FollowingEngine::moveCore() {
    constexpr double slack = 1 << 16;
    std::unique_ptr<Engine> next;
    Rect core;
    try {
        outskirts_.paint(*coreEngine_);
        const Rect bulk = bulkOf(outskirts_);
        core = bulk.grown(std::max(halo_, std::max(bulk.width, bulk.height) / 16))
                   .clipped(wholePlane.grown(-halo_));
        if (!core.empty()) next = makeCore_({core.grown(halo_), Edges::dead, world().rule});
    } catch (const Error&) {
        // With no room for a larger core, the outskirts take the growth.
    }
    if (next) {
        coreEngine_ = std::move(next);
        core_ = core;
        absorb(core_);
    } else {
        outskirts_.clear(core_);
    }
    chooseAt_ = 2 * occupiedAreaOf(outskirts_) + slack + core_.size().area() / 16;
}

void FollowingEngine::absorb(const Rect& region) {
    lend(outskirts_, *coreEngine_, region.clipped(core_));
    outskirts_.clear(region.clipped(core_));
}

void FollowingEngine::replace(const Rect& region, const CellSource& cells) {
    outskirts_.replace(region, cells);
    coreEngine_->clear(region);
    absorb(cells.census().box);
}

Census FollowingEngine::census() const {
    Census census = coreEngine_->census();
    census.add(outskirts_.census());
    return census;
}

DensityLevels FollowingEngine::density(const SampleGrid& grid) const {
    // Only the samples on the core's border have cells of both, and those are counted on the host.
    DensityLevels levels = outskirts_.density(grid);
    const Size block{grid.block, grid.block};
    const Rect samples = core_.clipped(grid.region).moved(-grid.region.origin()).inBlocks(block);
    const auto draw = [&](const Rect& part, bool isBorder) {
        if (part.empty()) return;
        const SampleGrid partGrid = grid.part(part);
        const DensityLevels drawn =
            isBorder ? PlaneEngine::density(partGrid) : coreEngine_->density(partGrid);
        for (Coord y = 0; y < part.height; ++y) {
            std::copy_n(&drawn[y * part.width], part.width,
                        &levels[(part.y + y) * grid.samples().width + part.x]);
        }
    };
    draw(samples.grown(-1), false);
    for (const Rect& border : frameBetween(samples, samples.grown(-1))) draw(border, true);
    return levels;
}

void FollowingEngine::visitPatchesIn(const Rect& region, const PatchVisitor& visitor) const {
    outskirts_.visitPatchesIn(region, visitor);
    coreEngine_->visitPatchesIn(region.clipped(core_), visitor);
}

}  // namespace teralife
