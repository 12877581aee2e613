// One suite for every engine, kernel and instruction set, against the reference.

#include "engines/cpu/cpu_engine.hpp"
#include "engines/gpu/gpu_engine.hpp"
#include "engines/reference/agreement.hpp"
#include "engines/reference/reference_engine.hpp"
#include "support/support.hpp"

namespace teralife::test {
namespace {

struct Subject {
    std::string name;
    std::function<std::unique_ptr<Engine>(const World&)> make;
    /// A GPU compiles each rule, which takes seconds in software.
    int rulesToTry;

    friend std::ostream& operator<<(std::ostream& stream, const Subject& subject) {
        return stream << subject.name;
    }
};

std::vector<Subject> cpuSubjects() {
    std::vector<Subject> subjects;
    for (const cpu::Kernels& kernels : cpu::availableKernels()) {
        for (const int threads : {1, 2, 5}) {
            const cpu::Options options{threads, &kernels};
            subjects.push_back({fmt::format("{} {}", kernels.name, threads),
                                [options](const World& world) {
                                    return std::make_unique<cpu::CpuEngine>(world, options);
                                },
                                15});
        }
    }
    return subjects;
}

std::vector<Subject> gpuSubjects() {
    std::vector<gpu::Variant> variants{gpu::fragmentVariant};
    const gl::Driver& driver = factory().device()->driver();
    if (driver.hasCompute)
        std::ranges::copy(gpu::computeVariants(driver), std::back_inserter(variants));

    std::vector<Subject> subjects;
    for (const gpu::Variant& variant : variants) {
        for (const bool seams : {false, true}) {
            gpu::Options options{variant};
            options.variant.tileRows = seams ? 16 : 40;
            if (seams) options.textureLimit = 64;
            const auto make = [options](const World& world) {
                gpu::Options suited = options;
                suited.variant = options.variant.suitedTo(world.rule);
                return std::make_unique<gpu::GpuEngine>(world, factory().device(), suited);
            };
            subjects.push_back({options.variant.name() + (seams ? " seams" : ""), make,
                                variant.depth <= 4 ? ruleFamilies : 1});
        }
    }
    return subjects;
}

class Conformance : public ::testing::TestWithParam<Subject> {
protected:
    static std::unique_ptr<Engine> make(Size size, Edges edges, const Rule& rule = {}) {
        return GetParam().make({Rect::centred(size), edges, rule});
    }

    static void expectAgreement(Size size, const std::vector<std::uint64_t>& steps,
                                const Rule& rule = {}) {
        for (const Edges edges : {Edges::dead, Edges::wrap}) {
            const auto fault = compareWithReference(
                *make(size, edges, rule), {static_cast<std::uint64_t>(size.width), 0.4}, steps);
            EXPECT_EQ(fault.value_or(""), "");
        }
    }
};

TEST_P(Conformance, All512Neighbourhoods) {
    // An odd pitch and two rows of them put each on both halves of a pair of cells.
    Board cases({512 * 5, 10});
    for (Coord index = 0; index < 512; ++index) {
        for (Coord bit = 0; bit < 9; ++bit) {
            for (const Coord y : {1, 6})
                cases.set(index * 5 + y % 2 + bit % 3, y + bit / 3, (index >> bit & 1) != 0);
        }
    }
    const auto engine = make(cases.size(), Edges::dead);
    const Rect bounds = engine->world().bounds;
    engine->write(bounds.origin(), cases, Blend::replace);
    engine->advance(1);
    const Board next = engine->read(bounds);
    for (Coord index = 0; index < 512; ++index) {
        const int neighbours = std::popcount(static_cast<unsigned>(index & ~16));
        const bool lives = neighbours == 3 || (neighbours == 2 && (index & 16) != 0);
        for (const Coord y : {1, 6})
            ASSERT_EQ(next.get(index * 5 + y % 2 + 1, y + 1), lives) << index;
    }
}

TEST_P(Conformance, WidthsAroundEveryBoundary) {
    // Words, texels, strips, work groups and the tiny texture limit.
    for (const Coord boundary : {2, 16, 32, 64, 128, 256, 2048, 3072, 7936, 8192}) {
        for (const Coord width : {boundary - 1, boundary, boundary + 1})
            expectAgreement({width, 7}, {33, 2});
    }
}

TEST_P(Conformance, HeightsAroundEveryBoundary) {
    for (const Coord boundary : {2, 8, 16, 32, 64, 80, 256, 1024}) {
        for (const Coord height : {boundary - 1, boundary, boundary + 1})
            expectAgreement({37, height}, {33, 2});
    }
}

TEST_P(Conformance, AnyGenerationCountWithEditsBetween) {
    expectAgreement({301, 203}, {0, 1, 2, 3, 5, 7, 15, 16, 17, 29, 30, 31});
    expectAgreement({8301, 75}, {18, 1});
}

TEST_P(Conformance, RandomRules) {
    Random random(4);
    for (int trial = 0; trial < GetParam().rulesToTry; ++trial) {
        expectAgreement({random.between(1, 300), random.between(1, 100)}, {1, 33, 4},
                        Rule::parse(random.rule(trial)));
    }
    if (GetParam().rulesToTry > 1) expectAgreement({150, 70}, {3, 34}, Rule::parse("B013/S23"));
}

TEST_P(Conformance, TheDefaultBoard) {
    constexpr Size size{4096, 4096};
    constexpr std::uint64_t generations = 31;
    static const Board expected = [&] {
        ReferenceEngine reference({Rect::centred(size), Edges::dead, {}});
        reference.fill({1, 0.5});
        reference.advance(generations);
        return reference.read(Rect::centred(size));
    }();
    const auto engine = make(size, Edges::dead);
    engine->fill({1, 0.5});
    engine->advance(generations);
    EXPECT_TRUE(engine->read(Rect::centred(size)) == expected);
}

TEST_P(Conformance, ReadsAndReductionsOfAnyRegion) {
    Random random(5);
    for (const Size size : {Size{8400, 150}, {300, 2500}}) {
        const auto engine = make(size, Edges::wrap);
        ReferenceEngine reference(engine->world());
        for (Engine* each : {engine.get(), static_cast<Engine*>(&reference)}) {
            each->fill({2, 0.3});
            each->advance(1);
        }
        EXPECT_EQ(hashOf(*engine), hashOf(*cellsOf(reference.read(Rect::centred(size)),
                                                   Rect::centred(size).origin())));
        EXPECT_EQ(engine->population(), reference.population());
        for (const Coord block : {1, 2, 4, 8, 32, 128, 512, 4096, 65536}) {
            const Rect region = Rect::centred({random.between(1, size.width + 99),
                                               random.between(1, size.height + 99)})
                                    .moved({random.between(-99, 99), random.between(-99, 99)});
            EXPECT_EQ(engine->read(region), reference.read(region)) << region;
            EXPECT_TRUE(engine->density({region, block}) == reference.density({region, block}))
                << region << " by " << block;
        }
    }
}

/// Gliders cross sleeping tiles, seams and edges, past oscillators that only some passes find
/// still. The expected cells come from the cpu engine with skipping off, which the tests above
/// prove.
TEST_P(Conformance, SkippingChangesNothing) {
    Random random(6);
    const std::array objects{"bo$2bo$3o!",
                             "3o$o$bo!",
                             "bo2bo$o$o3bo$4o!",
                             "3o!",
                             "2o$2o!",
                             "3o$3o$3o$3b3o$3b3o$3b3o!",
                             "2bo4bo$2ob4ob2o$2bo4bo!"};
    for (const Size size : {Size{8195, 130}, {130, 2600}, {6200, 2100}}) {
        const auto engine = make(size, size.width == 6200 ? Edges::dead : Edges::wrap);
        const Rect bounds = engine->world().bounds;
        // Without skipping, thousands of tiny textures take too long.
        if (size.width == 6200 &&
            (engine->name() == "gpu-fragment" || GetParam().name.ends_with("seams")))
            continue;
        cpu::CpuEngine awake(engine->world(), {1, &cpu::availableKernels().front(), false});
        for (int round = 0; round < 8; ++round) {
            const Board object =
                toBoard(*parse(objects[round % objects.size()]).cells, {0, 0, 10, 6});
            const Point at = round < 3
                                 ? Point{round == 0 ? bounds.right() - 30 : bounds.x + 20,
                                         round == 0 ? bounds.bottom() - 30 : bounds.y + 20 * round}
                                 : Point{random.between(bounds.x, bounds.right()),
                                         random.between(bounds.y, bounds.bottom())};
            const std::uint64_t generations =
                round % 2 == 0 ? 2 * 3 * 16 + 24 : random.between(1, 70);
            for (Engine* each : {engine.get(), static_cast<Engine*>(&awake)}) {
                each->write(at, object, Blend::paint);
                each->advance(generations);
            }
            ASSERT_EQ(hashOf(*engine), hashOf(awake)) << toString(size) << ", round " << round;
            ASSERT_EQ(engine->census(), awake.census());
        }
    }
}

std::string nameOf(const ::testing::TestParamInfo<Subject>& info) {
    std::string name = info.param.name;
    std::erase(name, ',');
    std::ranges::replace_if(
        name, [](char c) { return std::isalnum(c) == 0; }, '_');
    return name;
}

INSTANTIATE_TEST_SUITE_P(Cpu, Conformance, ::testing::ValuesIn(cpuSubjects()), nameOf);
INSTANTIATE_TEST_SUITE_P(Gpu, Conformance, ::testing::ValuesIn(gpuSubjects()), nameOf);

}  // namespace
}  // namespace teralife::test
