#include "core/snapshot.hpp"

#include "core/quad_tree.hpp"
#include "core/system.hpp"

namespace teralife {
namespace {

bool haveSameShape(const CellSource& a, const CellSource& b, Point offset) {
    const auto first = offset == Point{} ? a.asTree() : nullptr;
    if (const auto second = first ? b.asTree() : nullptr) {
        // HashLife lists the nodes of equal patterns in the same order.
        return first->nodes() == second->nodes();
    }
    std::vector<std::pair<Point, Coord>> runs;
    requireMemory(static_cast<double>(a.census().population) * sizeof(runs[0]),
                  "comparing the cells");
    forEachRun(a, [&](Point start, Coord length) { runs.emplace_back(start + offset, length); });
    std::size_t matched = 0;
    bool same = true;
    forEachRun(b, [&](Point start, Coord length) {
        same = same && matched < runs.size() && runs[matched++] == std::pair(start, length);
    });
    return same && matched == runs.size();
}

}  // namespace

Snapshot::Snapshot(const Engine& engine) : generation_(engine.generation()) {
    if (const auto* plane = dynamic_cast<const PlaneEngine*>(&engine)) {
        sparse_ = plane->copy();
        census_ = sparse_.cells->census();
    } else {
        census_ = engine.census();
        requireMemory(census_.box.size().area() / 8, "a copy of the board");
        board_ = engine.read(census_.box);
    }
}

double Snapshot::bytes() const {
    return sparse_.bytes + static_cast<double>(board_.words().size_bytes());
}

SharedCells Snapshot::cells() const {
    return sparse_.cells ? sparse_.cells : cellsOf(board_, census_.box.origin());
}

void Snapshot::restore(Engine& engine) const {
    if (sparse_.cells) {
        dynamic_cast<PlaneEngine&>(engine).replace(wholePlane, *sparse_.cells);
    } else {
        if (const Rect live = engine.census().box; !census_.box.contains(live)) engine.clear(live);
        engine.write(census_.box.origin(), board_, Blend::replace);
    }
    engine.setGeneration(generation_);
}

std::optional<Point> Snapshot::displacementTo(const Engine& engine) const {
    const auto [population, box] = engine.census();
    const Point offset = sparse_.cells ? box.origin() - census_.box.origin() : Point{};
    bool same = population == census_.population && box == census_.box.moved(offset);
    if (sparse_.cells) {
        same = same && haveSameShape(*sparse_.cells, engine, offset);
    } else {
        const Point origin = box.origin();
        forEachBand(box, [&](const Rect& band) {
            same = same && engine.read(band) == board_.cropped(band.moved(-origin));
        });
    }
    return same ? std::optional(offset) : std::nullopt;
}

}  // namespace teralife
