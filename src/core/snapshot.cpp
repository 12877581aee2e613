#include "core/snapshot.hpp"

#include "core/system.hpp"

namespace teralife {

Snapshot Snapshot::of(const Engine& engine) {
    const Rect box = engine.census().box;
    requireMemory(box.size().area() / 8, "a copy of the board");
    return {engine.generation(), box.origin(), engine.read(box)};
}

void Snapshot::restore(Engine& engine) const {
    const Rect live = engine.census().box;
    if (!Rect::at(origin, cells.size()).contains(live)) engine.clear(live);
    engine.write(origin, cells, Blend::replace);
    engine.setGeneration(generation);
}

bool Snapshot::hasSameCellsAs(const Engine& engine) const {
    const Rect box = Rect::at(origin, cells.size());
    bool same = engine.census().box == box;
    forEachBand(box, [&](const Rect& band) {
        same = same && engine.read(band) == cells.cropped(band.moved(-origin));
    });
    return same;
}

}  // namespace teralife
