#include "engines/reference/agreement.hpp"

#include <fmt/core.h>

#include <random>

#include "engines/reference/reference_engine.hpp"

namespace teralife {
namespace {

std::optional<std::string> difference(const Engine& actual, const Engine& expected) {
    const Rect& bounds = expected.world().bounds;
    const char* what = nullptr;
    if (actual.read(bounds) != expected.read(bounds)) {
        what = "the cells differ";
    } else if (actual.census() != expected.census()) {
        what = "the population or bounding box differs";
    } else {
        return std::nullopt;
    }
    return fmt::format(
        "{} from the reference at generation {} of {}", what, expected.generation(),
        BoundedRule{expected.world().rule, {{bounds.size(), expected.world().edges}}}.name());
}

}  // namespace

std::optional<std::string> compareWithReference(Engine& engine, const Soup& soup,
                                                std::span<const std::uint64_t> steps) {
    ReferenceEngine reference(engine.world());
    reference.setGeneration(engine.generation());
    const std::array<Engine*, 2> both{&engine, &reference};
    for (Engine* each : both) each->fill(soup);

    const Rect& bounds = engine.world().bounds;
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
        if (auto found = difference(engine, reference)) return found;
    }
    return std::nullopt;
}

}  // namespace teralife
