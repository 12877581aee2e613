#include "formats/built_in.hpp"

#include "session/start.hpp"
#include "support/support.hpp"

namespace teralife::test {
namespace {

std::unique_ptr<Engine> load(const BuiltIn& builtIn, Coord side) {
    const Start start({builtIn.pattern(), {}, Size{side, side}});
    auto engine = factory().make("cpu", start.world());
    start.loadInto(*engine);
    return engine;
}

/// The first generation whose part within the first one's box, or whose whole shape, is the
/// first's.
int periodOf(const BuiltIn& builtIn) {
    const auto engine = load(builtIn, 256);
    const Rect box = engine->census().box;
    const bool moves = builtIn.kind == BuiltIn::Kind::spaceship;
    const auto look = [&] { return engine->read(moves ? engine->census().box : box); };
    const Board first = look();
    const std::uint64_t population = engine->population();
    if (builtIn.kind == BuiltIn::Kind::gun) {
        // Gliders may be crossing the box, so compare two later periods.
        engine->advance(builtIn.generations);
        const Board later = look();
        const std::uint64_t before = engine->population();
        engine->advance(builtIn.generations);
        return look() == later && engine->population() == before + 5 ? builtIn.generations : 0;
    }
    do {
        engine->advance(1);
    } while ((look() != first || engine->population() != population) && engine->generation() < 200);
    EXPECT_EQ(engine->census().box != box, moves) << builtIn.name;
    return static_cast<int>(engine->generation());
}

/// The generation from which the population, and how much of it survives a step, only alternate.
int lifespanOf(const BuiltIn& builtIn) {
    const auto engine = load(builtIn, builtIn.generations / 2 + 300);
    std::vector<std::pair<std::uint64_t, std::uint64_t>> populations;
    for (int generation = 0; generation < builtIn.generations + 100; ++generation) {
        const auto [population, box] = engine->census();
        Board dying = engine->read(box);
        engine->advance(1);
        dying.blit(engine->read(box), {}, Blend::erase);
        populations.emplace_back(population, cellsOf(std::move(dying))->census().population);
    }
    auto settled = std::ssize(populations) - 3;
    while (populations[settled - 1] == populations[settled + 1]) --settled;
    return static_cast<int>(settled);
}

TEST(BuiltIns, HaveTheirKnownPeriodsAndLifespans) {
    for (const BuiltIn& builtIn : builtInPatterns()) {
        const bool settles = builtIn.kind == BuiltIn::Kind::methuselah;
        EXPECT_EQ(settles ? lifespanOf(builtIn) : periodOf(builtIn), builtIn.generations)
            << builtIn.name;
    }
}

TEST(BuiltIns, ReachTheirPublishedPopulations) {
    const auto acorn = load(*findBuiltIn("Acorn"), 3000);
    acorn->advance(5206);
    EXPECT_EQ(acorn->population(), 633U);
    const auto gun = load(*findBuiltIn("gosper gun"), 15200);
    gun->advance(30000);
    EXPECT_EQ(gun->population(), 5036U);
}

}  // namespace
}  // namespace teralife::test
