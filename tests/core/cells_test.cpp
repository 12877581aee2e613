#include <set>

#include "core/patches.hpp"
#include "core/quad_tree_builder.hpp"
#include "core/sparse_cells.hpp"
#include "engines/cpu/kernels.hpp"
#include "support/support.hpp"

namespace teralife::test {
namespace {

TEST(Board, BlitMatchesCellByCell) {
    Random random(1);
    for (int trial = 0; trial < 300; ++trial) {
        Board actual = random.board({random.between(1, 200), 5});
        Board expected = actual;
        const Board source = random.board({random.between(1, 200), 4});
        const Point at{random.between(-150, 150), random.between(-4, 5)};
        const auto blend = static_cast<Blend>(trial % 3);
        forEachPiece(Rect::at(at, source.size()).clipped(Rect::at({}, actual.size())), {1, 1},
                     [&](const Rect& cell) {
                         const bool alive = source.get(cell.x - at.x, cell.y - at.y);
                         if (alive || blend == Blend::replace)
                             expected.set(cell.x, cell.y, alive && blend != Blend::erase);
                     });
        actual.blit(source, at, blend);
        ASSERT_EQ(actual, expected) << trial;
    }
}

TEST(Board, Turns) {
    const Board ell = toBoard(*parse("o$o$2o!").cells, {0, 0, 2, 3});
    EXPECT_EQ(shapeOf(*cellsOf(ell.turned(Turn::clockwise))), "3o$o!");
    EXPECT_EQ(shapeOf(*cellsOf(ell.turned(Turn::flipLeftRight))), "bo$bo$2o!");
    EXPECT_EQ(shapeOf(*cellsOf(ell.turned(Turn::flipTopBottom))), "2o$o$o!");
}

TEST(Board, TurnsMatchCellByCell) {
    Random random(4);
    for (int trial = 0; trial < 60; ++trial) {
        const Size size =
            trial == 0 ? Size{128, 64} : Size{random.between(1, 200), random.between(1, 200)};
        const Board board = random.board(size);
        Board clockwise({size.height, size.width});
        Board leftRight(size);
        Board topBottom(size);
        forEachPiece(Rect::at({}, size), {1, 1}, [&](const Rect& cell) {
            const bool alive = board.get(cell.x, cell.y);
            clockwise.set(size.height - 1 - cell.y, cell.x, alive);
            leftRight.set(size.width - 1 - cell.x, cell.y, alive);
            topBottom.set(cell.x, size.height - 1 - cell.y, alive);
        });
        ASSERT_EQ(board.turned(Turn::clockwise), clockwise) << trial;
        ASSERT_EQ(board.turned(Turn::flipLeftRight), leftRight) << trial;
        ASSERT_EQ(board.turned(Turn::flipTopBottom), topBottom) << trial;
    }
}

TEST(Soup, AnyRegionHasTheSameCells) {
    const Soup soup{0x123456789, 0.3};
    const Rect part{77, 13, 301, 20};
    EXPECT_EQ(soup.cells(part), soup.cells({0, 0, 500, 50}).cropped(part));
    for (const cpu::Kernels& kernels : cpu::availableKernels())
        EXPECT_EQ(soup.cells(part, kernels.soup), soup.cells(part)) << kernels.name;
    EXPECT_NE(soup.cells(part), (Soup{0x023456789, 0.3}.cells(part)));
}

TEST(Soup, HasTheDensityAskedFor) {
    constexpr Rect region{0, 0, 1000, 1000};
    for (const double density : {0.0, 0.0001, 0.1, 0.5, 0.93, 1.0}) {
        const double expected = density * region.size().area();
        const auto population = cellsOf(Soup{5, density}.cells(region))->census().population;
        EXPECT_NEAR(static_cast<double>(population), expected,
                    4 * std::sqrt(expected * (1 - density)));
    }
}

TEST(Cells, EveryStoreAgrees) {
    Random random(2);
    for (int trial = 0; trial < 50; ++trial) {
        const Point origin{random.between(-maxCoord / 4, maxCoord / 4), random.between(-100, 100)};
        Board board({300, 40});
        SparseCells::Builder unordered;
        for (int run = 0; run < 60; ++run) {
            const Point at{random.between(0, 199), random.between(0, 39)};
            const Coord length = random.between(1, trial % 2 == 0 ? 3 : 100);
            setRun(board.row(at.y), at.x, length);
            unordered.addRun(origin + at, length);
        }
        const SharedCells dense = cellsOf(board, origin);
        const SharedCells tree = std::make_shared<QuadTree>(QuadTreeBuilder::nodesOf(*dense));
        for (const SharedCells& other :
             {std::move(unordered).build(), tree, moved(cellsOf(board), origin),
              SharedCells(std::make_shared<PatchList>(*dense)),
              SharedCells(std::make_shared<PatchList>(*tree))}) {
            EXPECT_EQ(other->census(), dense->census());
            EXPECT_EQ(hashOf(*other), hashOf(*dense));
            EXPECT_EQ(toBoard(*other, Rect::at(origin, board.size())), board);
        }
    }
}

TEST(Patches, ComeInReadingOrderHoweverTheyOverlap) {
    Random random(5);
    for (int trial = 0; trial < 50; ++trial) {
        Board expected({400, 200});
        std::vector<Board> stores(12);
        std::vector<Patch> patches;
        for (Board& store : stores) {
            store = random.board({wordBits, random.between(1, wordBits)}, 0.1);
            const Point at{random.between(0, 336), random.between(0, 136)};
            expected.blit(store, at, Blend::paint);
            patches.push_back({at - Point{200, 100}, store.words()});
        }
        Board actual(expected.size());
        std::pair<Coord, Coord> reached{-100, -200};
        visitInReadingOrder(patches, [&](Point start, ConstBitRow words) {
            EXPECT_GE(std::pair(start.y, start.x), reached);
            const Census span =
                cellsOf(Board({std::ssize(words) * wordBits, 1}, {words.begin(), words.end()}),
                        start)
                    ->census();
            if (span.population != 0) reached = {start.y, span.box.right()};
            blitRow(actual.row(start.y + 100), start.x + 200, words, std::ssize(words) * wordBits,
                    Blend::paint);
        });
        ASSERT_EQ(actual, expected) << trial;
    }
}

TEST(CellHash, TellsPlacesApart) {
    const SharedCells glider = parse("bo$2bo$3o!").cells;
    std::set<std::uint64_t> hashes;
    forEachPiece({-70, -70, 140, 140}, {1, 1},
                 [&](const Rect& at) { hashes.insert(hashOf(*moved(glider, at.origin()))); });
    EXPECT_EQ(hashes.size(), 140U * 140U);
}

TEST(DensityCounter, MatchesCounting) {
    Random random(3);
    for (const Coord block : {1, 2, 4, 8, 16, 64, 256}) {
        const Board board = random.board({333, 270}, block == 256 ? 0.0001 : 0.6);
        const SampleGrid grid{Rect::at({}, board.size()), block};
        DensityLevels expected;
        forEachPiece(grid.region, {block, block}, [&](const Rect& square) {
            const auto count =
                static_cast<Coord>(cellsOf(board.cropped(square))->census().population);
            expected.push_back(static_cast<std::uint8_t>(ceilDiv(count * 255, block * block)));
        });
        DensityCounter counter(grid);
        counter.add(101, board.cropped({0, 101, 333, 169}));
        counter.add(0, board.cropped({0, 0, 333, 101}));
        EXPECT_EQ(counter.levels(), expected) << block;

        for (Coord offset = 0; block >= 8 && offset < 8; ++offset) {
            SparseDensity sparse(grid);
            const Board framed = board.cropped(grid.region.grown(offset));
            visitPatchesOf(framed, {-offset, -offset},
                           [&](Point origin, ConstBitRow rows) { sparse.add(origin, rows); });
            EXPECT_EQ(sparse.levels(), expected) << block << ", " << offset;
        }
    }
}

}  // namespace
}  // namespace teralife::test
