// Choosing engines and kernels, and refusing those that are wrong.

#include <filesystem>
#include <thread>

#include "engines/cpu/layout.hpp"
#include "engines/gpu/tuner.hpp"
#include "formats/pattern_file.hpp"
#include "support/support.hpp"

namespace teralife::test {
namespace {

const World small{Rect::centred({100, 100}), Edges::dead, {}};

/// Runs `test` with shaders in which `right` has become `wrong`, on a thread with its own context.
void withFault(const std::string& path, const std::string& right, const std::string& wrong,
               const std::function<void(const std::shared_ptr<gpu::Device>&)>& test) {
    gl::ShaderFiles shaders = gl::embeddedShaders();
    std::string& text = shaders.at(path);
    text.replace(text.find(right), right.size(), wrong);
    std::jthread([&] { test(std::make_shared<gpu::Device>(gl::openHeadless(), shaders)); });
}

TEST(Kernels, APlantedFaultIsCaught) {
    const gpu::Options options{{gpu::Method::loads, 4}};
    EXPECT_EQ(gpu::checkVariant(factory().device(), options, {}), std::nullopt);
    const auto expectCaught = [&](const std::shared_ptr<gpu::Device>& device) {
        EXPECT_THAT(gpu::checkVariant(device, options, {}).value_or(""), HasSubstr("differ"));
    };
    withFault("shared/circuit.glsl", "a & (b | c)", "a & (b ^ c)", expectCaught);
    withFault("step/pipeline.glsl", "cells.own.x << 31", "cells.own.y << 31", expectCaught);
    withFault("board/seam.glsl", "(1u << SEAM_CELLS) - 1u", "(1u << SEAM_CELLS) - 2u",
              expectCaught);
}

TEST(Kernels, AFaultyVariantIsPassedOverWithAMessage) {
    withFault("step/pipeline.glsl", "y -= DEPTH;", "y -= DEPTH; if (DEPTH == 2) upper.own.x ^= 1u;",
              [](const std::shared_ptr<gpu::Device>& device) {
                  std::vector<std::string> warnings;
                  device->warn = [&](const std::string& warning) { warnings.push_back(warning); };
                  EXPECT_THAT(
                      errorOf([&] { gpu::chooseVariant(device, small, gl::Stage::compute, {}); }),
                      HasSubstr("no kernel"));
                  EXPECT_EQ(warnings.size(), gpu::computeVariants(device->driver()).size());
                  EXPECT_THAT(warnings.front(), HasSubstr("passing over"));
              });
}

TEST(Kernels, TuningIsCachedAndSurvivesADamagedCache) {
    const TemporaryFolder folder;
    const World world{Rect::centred({1024, 1024}), Edges::dead, {}};
    const auto choose = [&] {
        return gpu::chooseVariant(factory().device(), world, gl::Stage::compute, folder / "");
    };
    const gpu::Choice first = choose();
    const std::string cache = std::filesystem::directory_iterator(folder / "")->path();
    const std::string timings = readFile(cache);
    EXPECT_EQ(choose().options.variant, first.options.variant);
    EXPECT_EQ(readFile(cache), timings);
    writeFile(cache, "99 0 x");
    EXPECT_GT(choose().cellsPerSecond, 0);
}

TEST(Engines, ABoardThatTheCardHasLostIsNeverReadOrSaved) {
    const TemporaryFolder folder;
    std::jthread([&] {
        const auto device = std::make_shared<gpu::Device>(gl::openHeadless());
        GLint strategy = 0;
        glGetIntegerv(GL_RESET_NOTIFICATION_STRATEGY_ARB, &strategy);
        EXPECT_EQ(strategy, GL_LOSE_CONTEXT_ON_RESET_ARB);
        const auto engine =
            std::make_shared<gpu::GpuEngine>(small, device, gpu::Options{{gpu::Method::loads, 4}});
        engine->fill({1});
        Pattern pattern;
        pattern.cells = engine;
        savePattern(pattern, folder / "kept.rle");
        const std::string kept = readFile(folder / "kept.rle");

        const auto real = std::exchange(glad_glGetGraphicsResetStatusARB,
                                        []() -> GLenum { return GL_UNKNOWN_CONTEXT_RESET_ARB; });
        EXPECT_THAT(errorOf([&] { engine->advanceFor(1, 1); }), HasSubstr("was reset"));
        glad_glGetGraphicsResetStatusARB = real;
        EXPECT_THAT(errorOf([&] { savePattern(pattern, folder / "kept.rle"); }),
                    HasSubstr("was reset"));
        EXPECT_EQ(readFile(folder / "kept.rle"), kept);
    });
}

TEST(Engines, ANamedEngineIsUsedOrRefused) {
    EXPECT_THAT(errorOf([&] { factory().make("hashlife", small); }), HasSubstr("unbounded plane"));
    for (const std::string& name : boundedEngines) {
        EXPECT_EQ(factory().make(name, small)->name(), name);
        const World huge{Rect::centred({maxBoardSide, maxBoardSide}), Edges::dead, {}};
        if (name != "gpu") {
            EXPECT_THAT(errorOf([&] { factory().make(name, huge); }), HasSubstr("memory"));
        }
    }
}

TEST(Engines, AutoTakesTheCpuForSmallBoardsAndSoftwareRenderers) {
    EXPECT_EQ(factory().make("auto", small)->name(), "cpu");
    const World large{Rect::centred({4096, 4096}), Edges::dead, {}};
    EXPECT_TRUE(!factory().device()->driver().software ||
                factory().make("auto", large)->name() == "cpu");
}

TEST(CpuLayout, StaysWithinItsMemoryTarget) {
    Random random(1);
    constexpr double fixedBits = 8 * 4e6;
    for (int trial = 0; trial < 2000; ++trial) {
        const Size size{random.between(1000, 200000), random.between(64, 200000)};
        const auto layout = cpu::Layout::plan(size, random.edges(), cpu::maxLanes, 2);
        const double bits = 2.0 * wordBits * static_cast<double>(layout.offsetOf(layout.strips, 0));
        ASSERT_LE(bits, 2.2 * size.area() + fixedBits) << toString(size);
    }
}

}  // namespace
}  // namespace teralife::test
