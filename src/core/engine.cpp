#include "core/engine.hpp"

#include <limits>
#include <mutex>

#include "core/error.hpp"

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

void Engine::advance(std::uint64_t generations) {
    if (generations > std::numeric_limits<std::uint64_t>::max() - generation_) {
        throw Error("the generation count would pass 64 bits");
    }
    step(generations);
    generation_ += generations;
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

void Engine::fill(const Soup& soup) {
    forEachBand(world_.bounds, [&](const Rect& band) {
        write(band.origin(), soup.cells(band.moved(-world_.bounds.origin())), Blend::replace);
    });
}

void Engine::scan(const Rect& region, const BandVisitor& visitor) const {
    forEachBand(region, [&](const Rect& band) { visitor(band.y, read(band)); });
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
    DensityCounter counter(grid);
    scan(grid.region, [&](Coord y, const Board& band) { counter.add(y, band); });
    return counter.levels();
}

}  // namespace teralife
