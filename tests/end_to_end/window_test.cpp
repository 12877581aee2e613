// Journeys through the real window. Any OpenGL error aborts the program, and so fails the test.

#include "formats/pattern_file.hpp"
#include "support/driven_window.hpp"

namespace teralife::test {
namespace {

constexpr Rect bounds = Rect::centred({60, 40});
constexpr const char* emptyBoard = "teralife --size 60x40 --density 0 --seed 1 ";

Board boardOf(const std::string& rle, Point at, std::uint64_t generations = 0) {
    const auto engine = factory().make("reference", {bounds, Edges::dead, {}});
    engine->paint(*moved(parse(rle).cells, at));
    engine->advance(generations);
    return engine->read(bounds);
}

class Window : public ::testing::Test {
protected:
    Pattern saved(const std::string& name = "out.rle") const {
        return loadPattern(folder / name).pattern;
    }

    static void expectShown(const DrivenWindow& window, const Board& expected) {
        if (!eventually([&] { return window.shownCells() == expected; })) {
            ASSERT_EQ(window.shownCells(), expected);
        }
    }

    TemporaryFolder folder;
};

struct Platform {
    const char* name;
    const char* environment;
    const char* engine;
    int dotsPerInch;

    friend std::ostream& operator<<(std::ostream& stream, const Platform& platform) {
        return stream << platform.name;
    }
};

class WindowOn : public Window, public ::testing::WithParamInterface<Platform> {
protected:
    void SetUp() override { setDotsPerInch(GetParam().dotsPerInch); }
    void TearDown() override { setDotsPerInch(96); }

    static std::string command(const std::string& line) {
        return fmt::format("{} {} --engine {}", GetParam().environment, line, GetParam().engine);
    }

private:
    void setDotsPerInch(int dots) const {
        ASSERT_EQ(shell(folder, fmt::format("echo 'Xft.dpi: {}' | xrdb -nocpp -load", dots)).status,
                  0);
    }
};

TEST_P(WindowOn, PaintEraseStepAndQuit) {
    DrivenWindow window(folder, command(std::string(emptyBoard) + "--paused -o out.rle"));
    EXPECT_EQ(window.picture().size.width, 1280 * GetParam().dotsPerInch / 96);
    window.findBoard(bounds);
    window.send("@0,0 mousedown 1 @20,0 @0,0 mouseup 1");
    expectShown(window, boardOf("21o!", {0, 0}));
    window.send("@5,-3 mousedown 3 @5,3 mouseup 3 key space space space @-30,19");
    const Board expected = boardOf("5ob15o!", {0, 0}, 3);
    expectShown(window, expected);
    window.quit();
    EXPECT_EQ(toBoard(*saved().cells, bounds), expected);
    EXPECT_EQ(saved().generation, 3U);
}

TEST_P(WindowOn, SelectCopyPasteAndUndo) {
    writeFile(folder / "in.rle", "#CXRLE Pos=-20,-10\nx=3,y=3,rule=B3/S23:P60,40\no$o$2o!");
    DrivenWindow window(folder, command("teralife in.rle --paused -o out.rle"));
    window.findBoard(bounds);
    window.send("keydown shift @-20,-10 mousedown 1 @-19,-8 mouseup 1 keyup shift key ctrl+x");
    expectShown(window, Board(bounds.size()));
    EXPECT_THAT(shell(folder, "xclip -selection clipboard -o").out,
                HasSubstr("x = 2, y = 3, rule = B3/S23\no$o$2o!"));
    window.send("key ctrl+v sleep 1 key r @10,5 click 1 @-30,19");
    expectShown(window, boardOf("3o$o!", {9, 4}));
    window.send("key ctrl+z ctrl+z");
    expectShown(window, boardOf("o$o$2o!", {-20, -10}));
    window.send("key ctrl+shift+z ctrl+shift+z");
    window.quit();
    EXPECT_EQ(toBoard(*saved().cells, bounds), boardOf("3o$o!", {9, 4}));
}

TEST_P(WindowOn, ALoneGliderShowsOnALargeBoard) {
    DrivenWindow window(folder, command("teralife glider --size 8192 --paused"));
    const auto darkestNear = [&](Point offset) {
        const DrivenWindow::Picture picture = window.picture();
        int darkest = 255;
        forEachPiece(
            Rect::centred({8, 8}).moved(Rect::at(offset, picture.size).centre()), {1, 1},
            [&](const Rect& pixel) { darkest = std::min(darkest, picture.at(pixel.origin())); });
        return darkest;
    };
    EXPECT_TRUE(eventually([&] { return darkestNear({}) < 200; }));
    EXPECT_EQ(darkestNear({20, 0}), 255);
    window.quit();
}

INSTANTIATE_TEST_SUITE_P(Window, WindowOn,
                         ::testing::Values(Platform{"gpu", "", "gpu", 96},
                                           Platform{"cpuAtTwiceTheScale", "", "cpu", 192},
                                           Platform{"openGl33", "MESA_GL_VERSION_OVERRIDE=3.3",
                                                    "gpu-fragment", 96}),
                         ::testing::PrintToStringParamName());

TEST_F(Window, RunsByDefaultAndStandsStillWhilePainting) {
    DrivenWindow window(folder, "teralife blinker --size 60x40 --fps 30 -o out.rle");
    EXPECT_EQ(window.title(), "blinker - Teralife");
    window.findBoard(bounds);
    // A lone line would wither at once if the board ran.
    window.send("@-25,15 mousedown 1 @-25,10 sleep 0.5 @-20,10 sleep 0.5");
    const Board held = window.shownCells();
    EXPECT_EQ(cellsOf(held)->census().population, 3U + 11U);
    window.send("mouseup 1");
    EXPECT_TRUE(eventually([&] { return window.shownCells() != held; }));
    window.quit();
    const Pattern end = saved();
    EXPECT_GT(end.generation, 0U);
}

TEST_F(Window, StrokesFollowZoomAndResizeAndMayLeave) {
    DrivenWindow window(folder, std::string(emptyBoard) + "--paused -o out.rle");
    window.send("windowsize WINDOW 1000 700 sleep 1 key bracketleft sleep 1 key Right Up sleep 1");
    window.findBoard(bounds);
    window.send("@20,7 mousedown 1 @200,7 @25,7 mouseup 1");
    // Neither a press on the toolbar nor a drag from it paints.
    window.send("mousemove 995 3 mousedown 1 @0,0 mouseup 1");
    expectShown(window, boardOf("10o!", {20, 7}));
    window.quit();
    EXPECT_EQ(toBoard(*saved().cells, bounds), boardOf("10o!", {20, 7}));
}

TEST_F(Window, TravelsInTime) {
    const std::string pentomino = "b2o$2o$bo!";
    DrivenWindow window(folder, "teralife r-pentomino --size 60x40 --paused");
    window.findBoard(bounds);
    window.send("key ctrl+g");
    window.type("50");
    expectShown(window, boardOf(pentomino, {-1, -1}, 50));
    window.send("key BackSpace BackSpace");
    expectShown(window, boardOf(pentomino, {-1, -1}, 48));
    window.send("key ctrl+r");
    expectShown(window, boardOf(pentomino, {-1, -1}));
    window.quit();
}

TEST_F(Window, GoesDeepIntoTimeOnThePlaneAndPaintsThere) {
    DrivenWindow window(folder, "teralife gosper-gun --paused -o out.mc");
    window.send("key ctrl+g");
    window.type("1000000000");
    window.send("key f sleep 1 mousemove 400 600 click 1");
    EXPECT_TRUE(eventually([&] { return window.title() == "*gosper-gun - Teralife"; }));
    window.quit();
    EXPECT_EQ(saved("out.mc").cells->census().population, 166'666'713U + 1);
}

TEST_F(Window, OpensAndSavesAndABadFileChangesNothing) {
    writeFile(folder / "good.rle", "x=3,y=1,rule=B3/S23:P60,40\n3o!");
    writeFile(folder / "bad.rle", "x=3,y=1\n3?!");
    DrivenWindow window(folder, "teralife --paused --size 100");
    window.send("key ctrl+o");
    window.type("good.rle");
    EXPECT_TRUE(eventually([&] { return window.title() == "good.rle - Teralife"; }));
    window.send("key ctrl+o");
    window.type("bad.rle");
    window.send("key ctrl+s");
    window.type("copy");
    window.send("key F12");
    window.type("view");
    window.send("key ctrl+shift+r");
    window.type("film");
    window.send("key space sleep 0.5 key space sleep 0.5");
    window.quit();
    EXPECT_EQ(shapeOf(*saved("copy.rle").cells), "3o!");
    EXPECT_EQ(shell(folder, "identify -format '%m ' view.png film.gif").out, "PNG GIF GIF GIF ");
}

TEST_F(Window, UnsavedEditsAreOfferedAtTheNextStart) {
    {
        DrivenWindow window(folder, std::string(emptyBoard) + "--paused");
        window.findBoard(bounds);
        window.send("@0,0 mousedown 1 @4,0 mouseup 1");
        window.quit();
    }
    DrivenWindow window(folder, "teralife --size 500 --paused -o out.rle");
    const char* restoreButton = "mousemove 50 115 sleep 0.5 click 1";
    window.send(restoreButton);
    EXPECT_TRUE(eventually([&] { return window.title() == "*Untitled - Teralife"; }));
    window.quit();
    EXPECT_EQ(toBoard(*saved().cells, bounds), boardOf("5o!", {0, 0}));
    EXPECT_EQ(shell(folder, "ls teralife/unsaved").out, "");
}

}  // namespace
}  // namespace teralife::test
