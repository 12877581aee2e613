// Every engine of the unbounded plane, against the reference.

#include "core/quad_tree.hpp"
#include "core/quad_tree_builder.hpp"
#include "core/snapshot.hpp"
#include "engines/auto_engine.hpp"
#include "engines/following_engine.hpp"
#include "engines/reference/agreement.hpp"
#include "engines/reference/reference_plane.hpp"
#include "formats/pattern_file.hpp"
#include "support/support.hpp"

namespace teralife::test {
namespace {

constexpr double ampleMemory = 1e9;

struct PlaneSubject {
    std::string name;
    std::function<std::unique_ptr<Engine>(const Rule&)> make;
    int rulesToTry = 2 * ruleFamilies;

    friend std::ostream& operator<<(std::ostream& stream, const PlaneSubject& subject) {
        return stream << subject.name;
    }
};

std::unique_ptr<FollowingEngine> following(const Rule& rule, Coord halo) {
    return std::make_unique<FollowingEngine>(
        rule, [](const World& core) { return factory().make("cpu", core); }, ampleMemory,
        cpu::Options{}, halo);
}

std::vector<PlaneSubject> planeSubjects() {
    std::vector<PlaneSubject> subjects;
    for (const cpu::Kernels& kernels : cpu::availableKernels()) {
        std::string set = kernels.name;
        std::erase(set, '-');
        subjects.push_back({"cpu_" + set, [&kernels](const Rule& rule) {
                                return std::make_unique<cpu::SparseEngine>(
                                    rule, ampleMemory, cpu::Options{5, &kernels});
                            }});
        subjects.push_back({"hashlife_" + set, [&kernels](const Rule& rule) {
                                return std::make_unique<hashlife::HashLifeEngine>(rule, ampleMemory,
                                                                                  kernels);
                            }});
    }
    subjects.push_back({"following", [](const Rule& rule) { return following(rule, 7); }});
    subjects.push_back(
        {"auto", [](const Rule& rule) { return factory().make("auto", World::plane(rule)); }});
    subjects.push_back(
        {"gpu", [](const Rule& rule) { return factory().make("gpu", World::plane(rule)); }, 0});
    return subjects;
}

std::unique_ptr<Engine> loaded(const std::string& engineName, const std::string& source) {
    auto engine = factory().make(engineName, World::plane({}));
    engine->paint(*loadPattern(source).pattern.cells);
    return engine;
}

class PlaneConformance : public ::testing::TestWithParam<PlaneSubject> {};

TEST_P(PlaneConformance, AnyGenerationCountWithEditsBetween) {
    constexpr std::array<std::uint64_t, 12> steps{0, 1, 1, 2, 7, 8, 9, 15, 16, 17, 33, 100};
    EXPECT_EQ(compareWithReference(*GetParam().make({}), {1, 0.4}, steps).value_or(""), "");
}

TEST_P(PlaneConformance, RandomRules) {
    Random random(2);
    constexpr std::array<std::uint64_t, 3> steps{1, 19, 2};
    for (int trial = 0; trial < GetParam().rulesToTry; ++trial) {
        const Rule rule = Rule::parse(trial == 0 ? "B013/S23" : random.rule(trial));
        EXPECT_EQ(
            compareWithReference(*GetParam().make(rule), {random.bits(), 0.4}, steps).value_or(""),
            "");
    }
}

TEST_P(PlaneConformance, ReadsAndReductionsOfAnyRegion) {
    Random random(3);
    const auto engine = GetParam().make({});
    ReferencePlane reference({});
    for (const Point at :
         {Point{-100, -70}, {200, 90}, {Coord{1} << 40, -5}, {7, 100 - maxCoord}}) {
        const Board cells = random.board({150, 60});
        for (Engine* each : {engine.get(), static_cast<Engine*>(&reference)}) {
            each->write(at, cells, Blend::paint);
            each->advance(3);
            each->clear({at.x + 20, at.y - 9, 55, 31});
        }
    }
    EXPECT_EQ(engine->census(), reference.census());
    EXPECT_EQ(hashOf(*engine), reference.CellSource::hash().value());
    EXPECT_EQ(shapeOf(*engine), shapeOf(reference));
    for (const Coord block : {Coord{1}, Coord{4}, Coord{64}, Coord{1} << 36}) {
        const Rect region =
            Rect::centred({random.between(300, 500) * block, random.between(1, 300) * block})
                .moved({random.between(-99, 99), random.between(-99, 99)});
        EXPECT_TRUE(engine->density({region, block}) == reference.density({region, block}))
            << block;
    }
}

TEST_P(PlaneConformance, AcornEndsAsPublished) {
    const auto engine = GetParam().make({});
    engine->paint(*loadPattern("acorn").pattern.cells);
    engine->advance(5206);
    EXPECT_EQ(engine->population(), 633U);
    EXPECT_EQ(engine->census().box.size(), (Size{2325, 2497}));
}

TEST_P(PlaneConformance, TheLimitOfCoordinatesIsAnErrorAndLosesNothing) {
    const auto engine = GetParam().make({});
    engine->paint(*moved(parse("bo$2bo$3o!").cells, {maxCoord - 100, 0}));
    EXPECT_THAT(errorOf([&] { engine->advance(1000); }), HasSubstr("2^61"));
    const auto same = loaded("cpu", "glider");
    same->advance(engine->generation());
    EXPECT_EQ(shapeOf(*engine), shapeOf(*same));
}

INSTANTIATE_TEST_SUITE_P(Plane, PlaneConformance, ::testing::ValuesIn(planeSubjects()),
                         ::testing::PrintToStringParamName());

TEST(Plane, TheReferenceAgreesWithTheBoundedOne) {
    const Rule rule = Rule::parse("B2-a3k/S12-k4i");
    ReferencePlane plane(rule);
    const auto bounded =
        factory().make("reference", {Rect::centred({100, 100}), Edges::dead, rule});
    for (Engine* each : {bounded.get(), static_cast<Engine*>(&plane)}) {
        each->fillRegion(Rect::centred({40, 40}), {1, 0.3});
        each->advance(25);
    }
    EXPECT_GT(plane.population(), 0U);
    EXPECT_EQ(hashOf(plane), hashOf(*bounded));
}

TEST(Plane, SwitchingEnginesAtRandomMomentsChangesNothing) {
    Random random(4);
    const std::array names{"cpu", "hashlife", "auto", "gpu", "hashlife", "cpu"};
    for (const char* spelling : {"B3/S23", "B013/S23"}) {
        const Rule rule = Rule::parse(spelling);
        const auto steady = factory().make("cpu", World::plane(rule));
        steady->fillRegion(Rect::centred({90, 90}), {random.bits(), 0.4});
        auto switching = factory().copyOf(*steady, "auto", rule);
        for (int round = 0; round < 12; ++round) {
            const std::uint64_t generations = random.between(0, rule == Rule() ? 300 : 20);
            steady->advance(generations);
            switching->advance(generations);
            switching = factory().copyOf(*switching, names[random.bits() % names.size()], rule);
            ASSERT_EQ(hashOf(*switching), hashOf(*steady)) << spelling << ", round " << round;
        }
    }
}

TEST(Plane, ThreadsChangeNothing) {
    cpu::SparseEngine sparse({}, ampleMemory, {5});
    const auto bounded = factory().make("cpu", {Rect::centred({2700, 2700}), Edges::dead, {}});
    for (Engine* each : {bounded.get(), static_cast<Engine*>(&sparse)}) {
        each->fillRegion(Rect::centred({2500, 2500}), {1, 0.3});
        each->advance(50);
    }
    EXPECT_EQ(hashOf(sparse), hashOf(*bounded));
}

TEST(Plane, EscapingGlidersDoNotStretchTheCore) {
    const auto engine = following({}, 64);
    engine->paint(*moved(loadPattern("r-pentomino").pattern.cells, {1'000'000, 0}));
    engine->advance(40'000);
    EXPECT_EQ(engine->population(), 116U);
    EXPECT_LT(engine->core().size().area(), 1e6);
    EXPECT_TRUE(engine->core().contains(Point{1'000'000, 0}));
}

TEST(Plane, AutoChangesItsMindAndNoCell) {
    int gpusMade = 0;
    AutoEngine engine({}, ampleMemory, {}, [&](double) {
        ++gpusMade;
        return following({}, 64);
    });
    engine.paint(*loadPattern("gosper-gun").pattern.cells);
    EXPECT_EQ(engine.name(), "cpu");
    engine.advance(1'000'000'000);
    EXPECT_EQ(engine.name(), "hashlife");
    EXPECT_EQ(engine.population(), 166'666'713U);
    EXPECT_GE(gpusMade, 1);
}

TEST(Plane, ALongLineIsRepetitiveAndASoupIsNot) {
    cpu::SparseEngine line({}, ampleMemory);
    cpu::SparseEngine soup({}, ampleMemory);
    line.paint(*parse("100000o!").cells);
    soup.fillRegion(Rect::centred({2000, 2000}), {1});
    for (Engine* each : {&line, &soup}) each->advance(16);
    EXPECT_TRUE(line.isRepetitive());
    EXPECT_FALSE(soup.isRepetitive());
}

TEST(HashLife, CollectsGarbageInTheMiddleOfStepsAndGetsTheSameCells) {
    hashlife::HashLifeEngine cramped({}, 4e6);
    cpu::SparseEngine sparse({}, ampleMemory);
    for (Engine* each : std::array<Engine*, 2>{&cramped, &sparse}) {
        each->fillRegion(Rect::centred({600, 600}), {1, 0.4});
        while (each->generation() < 5000) each->advanceFor(0, 5000 - each->generation());
    }
    EXPECT_EQ(hashOf(cramped), hashOf(sparse));
}

TEST(HashLife, TakesAnyGenerationCountAndNeverWrapsAPopulation) {
    const auto pulsar = loaded("hashlife", "pulsar");
    const std::uint64_t start = hashOf(*pulsar);
    pulsar->advance(allBits);  // 2^64 - 1 is a multiple of 3.
    EXPECT_EQ(hashOf(*pulsar), start);

    const auto filler = loaded("hashlife", GOLLY_FOLDER "/Patterns/Life/Breeders/spacefiller.rle");
    filler->advance(std::uint64_t{1} << 40);
    EXPECT_THAT(errorOf([&] { filler->population(); }), HasSubstr("64 bits"));
}

TEST(HashLife, KeepsAVastPatternAsATree) {
    const auto filler = loaded("auto", GOLLY_FOLDER "/Patterns/Life/Breeders/spacefiller.rle");
    filler->advance(1'000'000'000);
    const Census census = filler->census();
    ASSERT_GT(census.population, 1e17);
    const Snapshot snapshot(*filler);
    EXPECT_LT(snapshot.bytes(), 1e6);
    filler->clear(wholePlane);
    snapshot.restore(*filler);
    EXPECT_EQ(filler->census(), census);
    EXPECT_EQ(filler->asTree()->census(), census);
    EXPECT_EQ(hashOf(*filler->asTree()), hashOf(*filler));
}

TEST(HashLife, SavesItsOwnTreeWhileProgressIsWatched) {
    const auto engine = loaded("hashlife", "acorn");
    engine->advance(500);
    ASSERT_EQ(engine->asTree(), nullptr);
    const SharedCells cells =
        watched({SharedCells(), engine.get()}, [](double) { ADD_FAILURE() << "visited"; });
    EXPECT_EQ(hashOf(QuadTree(QuadTreeBuilder::nodesOf(*cells))), hashOf(*engine));
}

TEST(HashLife, EditsAndComparesAVastPatternAsATree) {
    const auto filler = loaded("hashlife", GOLLY_FOLDER "/Patterns/Life/Breeders/spacefiller.rle");
    filler->advance(1'000'000'000);
    const Snapshot whole(*filler);
    EXPECT_EQ(whole.displacementTo(*filler), Point{});
    const Rect box = whole.census().box;
    filler->clear({box.x, box.y, box.width, box.height / 2 + 5});
    EXPECT_EQ(filler->census().box.bottom(), box.bottom());
    EXPECT_GE(filler->census().box.y, box.y + box.height / 2 + 5);
}

TEST(Plane, AnEditThatDoesNotFitChangesNothingAndClearingMakesRoom) {
    EngineFactory cramped({.memoryBytes = 4e6});
    const auto scatter = [](Engine& engine, Coord y) {
        for (Coord i = 0; i < 1500; ++i)
            engine.write({i * 1000, y}, Board({1, 1}, {1}), Blend::paint);
    };
    for (const char* name : {"cpu", "hashlife", "auto"}) {
        const auto engine = cramped.make(name, World::plane({}));
        scatter(*engine, 9);
        const std::uint64_t before = hashOf(*engine);
        EXPECT_THAT(errorOf([&] {
                        engine->write({}, Random(1).board({8192, 8192}), Blend::replace);
                    }),
                    HasSubstr("--memory"));
        EXPECT_EQ(hashOf(*engine), before) << name;
        for (const Coord y : {1000, 2000, 3000}) {
            engine->clear(engine->census().box);
            scatter(*engine, y);
        }
        EXPECT_EQ(engine->population(), 1500U) << name;
    }
}

TEST(Plane, AutoGoesOnWithHashLifeWhenTheTilesAreFull) {
    EngineFactory cramped({.memoryBytes = 16e6});
    const auto engine = cramped.make("auto", World::plane({}));
    forEachPiece({0, 0, 30, 30}, {1, 1}, [&](const Rect& place) {
        engine->paint(*moved(parse("b2o$2o$bo!").cells, place.scaled({5001, 5001}).origin()));
    });
    engine->advance(1103);
    EXPECT_EQ(engine->population(), 900U * 116);
}

TEST(Plane, RunningOutOfMemoryStopsAtAnExactGeneration) {
    EngineFactory cramped({.memoryBytes = 4e6});
    const Rule explosive = Rule::parse("B2/S");
    for (const char* name : {"cpu", "hashlife", "auto"}) {
        const auto engine = cramped.make(name, World::plane(explosive));
        const auto roomy = factory().make("cpu", World::plane(explosive));
        for (Engine* each : {engine.get(), roomy.get()}) each->fillRegion({0, 0, 20, 20}, {1, 0.3});
        EXPECT_THAT(errorOf([&] { engine->advance(100'000); }), HasSubstr("--memory")) << name;
        EXPECT_GT(engine->generation(), 100U) << name;
        roomy->advance(engine->generation());
        EXPECT_EQ(hashOf(*engine), hashOf(*roomy)) << name;
    }
}

}  // namespace
}  // namespace teralife::test
