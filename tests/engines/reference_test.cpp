// The reference proves the other engines, so it is itself held to bgolly and to published facts.

#include "engines/reference/reference_engine.hpp"
#include "formats/pattern_file.hpp"
#include "session/start.hpp"
#include "support/support.hpp"

namespace teralife::test {
namespace {

std::unique_ptr<Engine> after(const std::string& rle, std::uint64_t generations,
                              std::optional<Size> size = {}) {
    const Start start({parse(rle), {}, size});
    auto engine = std::make_unique<ReferenceEngine>(start.world());
    start.loadInto(*engine);
    engine->advance(generations);
    return engine;
}

TEST(Reference, GivesKnownAnswers) {
    EXPECT_EQ(after("b2o$2o$bo!", 1103, Size{560, 560})->population(), 116U);
    EXPECT_EQ(after("6bo$2o$bo3b3o!", 129, Size{60, 60})->population(), 2U);
    EXPECT_EQ(after("6bo$2o$bo3b3o!", 130, Size{60, 60})->population(), 0U);
    EXPECT_EQ(shapeOf(*after("x=2,y=1,rule=B2/S\n2o!", 1, Size{9, 9})), "2o2$2o!");
    EXPECT_EQ(shapeOf(*after("x=7,y=5,rule=B3/S23:P7,5\n$o$o$o!", 1)), "2o!");
    EXPECT_EQ(shapeOf(*after("x=7,y=5,rule=B3/S23:T7,5\n$o$o$o!", 1)), "2o4bo!");
    const std::string glider = "x=3,y=3,rule=B3/S23:T7,5\nbo$2bo$3o!";
    EXPECT_EQ(hashOf(*after(glider, 140)), hashOf(*after(glider, 0)));
}

TEST(Reference, MatchesBgollyOnRandomRulesAndBoards) {
    const TemporaryFolder folder;
    Random random(1);
    for (int trial = 0; trial < 150; ++trial) {
        const Bounds bounds{{random.between(1, 70), random.between(1, 40)}, random.edges()};
        const std::string rule = trial % 6 == 5 ? "B3/S23" : random.rule(trial);
        // The rule goes to bgolly as it was spelt, so that its parser checks ours.
        const std::string rle =
            fmt::format("x = {0}, y = {1}, rule = {2}:{3}{0},{1}\n{4}\n", bounds.size.width,
                        bounds.size.height, rule, bounds.edges == Edges::wrap ? 'T' : 'P',
                        shapeOf(*cellsOf(random.board(bounds.size))));
        writeFile(folder / "in.rle", rle);
        const auto generations = static_cast<std::uint64_t>(random.between(1, 12));
        ASSERT_EQ(shapeOf(*after(rle, generations)),
                  shapeOf(*runBgolly(folder / "in.rle", generations, "QuickLife").cells))
            << generations << " generations of\n"
            << rle;
    }
}

}  // namespace
}  // namespace teralife::test
