#include "engines/reference/agreement.hpp"

#include <fmt/core.h>

#include <random>

#include "engines/reference/reference_engine.hpp"
#include "engines/reference/reference_plane.hpp"

namespace teralife {
namespace {

std::optional<std::string> difference(const Engine& actual, const Engine& expected) {
    const World& world = expected.world();
    const Rect bounds = expected.extent();
    const char* what = nullptr;
    if (actual.read(bounds) != expected.read(bounds)) {
        what = "the cells differ";
    } else if (actual.census() != expected.census()) {
        what = "the population or bounding box differs";
    } else {
        return std::nullopt;
    }
    return fmt::format("{} from the reference at generation {} of {}, {}", what,
                       expected.generation(), world.rule.name(), world.description());
}

}  // namespace

std::unique_ptr<Engine> makeReference(const World& world) {
    if (world.isPlane()) return std::make_unique<ReferencePlane>(world.rule);
    return std::make_unique<ReferenceEngine>(world);
}

std::optional<std::string> compareWithReference(Engine& engine, const Soup& soup,
                                                std::span<const std::uint64_t> steps) {
    const World& world = engine.world();
    const std::unique_ptr<Engine> reference = makeReference(world);
    reference->setGeneration(engine.generation());
    const std::array<Engine*, 2> both{&engine, reference.get()};
    const Rect bounds = world.isPlane() ? Rect::centred({100, 60}) : world.bounds;
    for (Engine* each : both) {
        if (world.isPlane())
            each->fillRegion(bounds, soup);
        else
            each->fill(soup);
    }
    std::mt19937_64 random(soup.seed);
    const auto below = [&](Coord limit) { return static_cast<Coord>(random() % limit); };
    for (std::size_t i = 0; i < steps.size(); ++i) {
        // Edits may hang over any edge.
        const Board patch = Soup{random(), 0.4}.cells({0, 0, 1 + below(200), 1 + below(20)});
        const Point at = bounds.origin() + Point{below(bounds.width) - patch.width() / 2,
                                                 below(bounds.height) - patch.height() / 2};
        const auto blend = static_cast<Blend>(below(3));
        for (Engine* each : both) {
            if (i > 0) each->write(at, patch, blend);
            each->advance(steps[i]);
        }
        if (auto found = difference(engine, *reference)) return found;
    }
    return std::nullopt;
}

}  // namespace teralife
