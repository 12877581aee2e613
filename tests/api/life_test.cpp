#include "support/support.hpp"
#include "teralife/teralife.hpp"

namespace teralife::test {
namespace {

TEST(Library, EveryCallSeesTheGenerationsAskedFor) {
    Random random(1);
    Life fast = Life::soup(0.4, 1, {.size = Size{90, 70}, .edges = Edges::wrap, .engine = "cpu"});
    Life plain = Life::soup(0.4, 1, {.rule = "B3/S23:T90,70", .engine = "reference"});
    for (int round = 0; round < 100; ++round) {
        const std::uint64_t generations = random.between(0, 12);
        const Point cell{random.between(-50, 50), random.between(-50, 50)};
        for (Life* each : {&fast, &plain}) {
            each->advance(generations);
            if (round % 7 == 0) each->set(cell, !each->get(cell));
        }
        ASSERT_EQ(fast.generation(), plain.generation());
        if (round % 5 != 0) continue;
        ASSERT_EQ(fast.hash(), plain.hash());
    }
    EXPECT_EQ(fast.read(fast.bounds()), plain.read(plain.bounds()));
    EXPECT_EQ(fast.rule(), "B3/S23:T90,70");
}

TEST(Library, TwoBoardsShareOneThreadsGpu) {
    const LifeOptions options{.size = Size{64, 64}, .engine = "gpu"};
    Life first = Life::load("r-pentomino", options);
    Life second = Life::parse("b2o$2o$bo!", options);
    first.advance(50);
    second.setEngine("reference");
    second.advance(50);
    EXPECT_EQ(first.engine(), "gpu");
    EXPECT_EQ(first.hash(), second.hash());
}

TEST(Library, AFailureIsAnExceptionAndChangesNothing) {
    const TemporaryFolder folder;
    Life life = Life::empty({.size = Size{9, 9}});
    life.write({0, 0}, Board({3, 1}, {0b111}));
    EXPECT_THROW(life.setEngine("hashlife"), std::runtime_error);
    EXPECT_THROW(life.save(folder / "none/board.rle"), std::runtime_error);
    EXPECT_THROW(Life::soup(2, 1), std::runtime_error);
    EXPECT_THROW(Life::empty({.size = Size{0, 5}}), std::runtime_error);
    life.advance(1);
    EXPECT_THROW(life.advance(allBits), std::runtime_error);
    life.save(folder / "board.rle");
    EXPECT_EQ(Life::load(folder / "board.rle").boundingBox(), (Rect{1, -1, 1, 3}));
}

}  // namespace
}  // namespace teralife::test
