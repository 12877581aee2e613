#include "session/fate.hpp"

#include <map>

#include "session/population_trace.hpp"
#include "support/support.hpp"

namespace teralife::test {
namespace {

std::optional<Fate> fateOf(Engine& engine, std::uint64_t limit) {
    return findFate(engine, limit, [&](std::uint64_t generations) { engine.advance(generations); });
}

/// By remembering every generation.
Fate plainFateOf(Engine& engine) {
    std::map<std::string, std::uint64_t> seen;
    for (;; engine.advance(1)) {
        const Rect box = engine.census().box;
        const auto [first, isNew] = seen.emplace(
            fmt::format("{} {} {}", box.x, box.y, shapeOf(engine)), engine.generation());
        if (isNew) continue;
        const std::uint64_t period = engine.generation() - first->second;
        if (box.empty()) return {Fate::Kind::empty, first->second, period};
        return {period == 1 ? Fate::Kind::still : Fate::Kind::periodic, first->second, period};
    }
}

TEST(Fate, IsExactAndFoundWithinTheLimitOnly) {
    Random random(1);
    for (int trial = 0; trial < 80; ++trial) {
        const auto engine = factory().make(
            "cpu",
            {Rect::centred({random.between(1, 30), random.between(1, 30)}), random.edges(), {}});
        const Soup soup{random.bits(), 0.3};
        const auto fresh = [&]() -> Engine& {
            engine->fill(soup);
            engine->setGeneration(100);
            return *engine;
        };
        const Fate expected = plainFateOf(fresh());
        const std::uint64_t needed =
            expected.start - 100 + (expected.period > 1 ? expected.period : 0);
        EXPECT_EQ(fateOf(fresh(), 1'000'000), expected) << trial;
        EXPECT_EQ(fateOf(fresh(), needed), expected) << trial;
        EXPECT_TRUE(needed == 0 || !fateOf(fresh(), needed - 1)) << trial;
    }
}

TEST(Fate, FindsALongPeriod) {
    const auto engine = factory().make("cpu", {Rect::centred({101, 103}), Edges::wrap, {}});
    engine->paint(*parse("bo$2bo$3o!").cells);
    EXPECT_EQ(fateOf(*engine, 1'000'000),
              (Fate{Fate::Kind::periodic, 0, std::uint64_t{4} * 101 * 103}));
}

TEST(PopulationTrace, KeepsEndsAndPeaksInFixedMemory) {
    PopulationTrace trace;
    for (std::uint64_t generation = 0; generation <= 100'000; ++generation) {
        trace.add({generation, generation == 31'337 ? 999U : 10 + generation % 7});
    }
    const auto samples = trace.samples();
    EXPECT_LT(samples.size(), 2100U);
    EXPECT_EQ(samples.front().generation, 0U);
    EXPECT_EQ(samples.back().generation, 100'000U);
    EXPECT_EQ(std::ranges::count(samples, PopulationTrace::Sample{31'337, 999}), 1);
}

}  // namespace
}  // namespace teralife::test
