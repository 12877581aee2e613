#include "formats/pattern_file.hpp"
#include "support/support.hpp"

namespace teralife::test {
namespace {

Pattern randomPattern(Random& random, int trial) {
    Pattern pattern;
    const Size size{random.between(1, 200), random.between(1, 40)};
    Point origin{random.between(-5000, 5000), random.between(-5000, 5000)};
    if (trial % 2 == 0) {
        pattern.bounds = {size, random.edges()};
        origin = pattern.bounds->rect().origin();
    }
    pattern.cells = cellsOf(random.board(size, static_cast<double>(trial % 11) / 10), origin);
    pattern.rule = Rule::parse(random.rule(trial));
    pattern.generation = random.bits() >> random.between(0, 63);
    pattern.notes = {
        "A name", "An author", {"x = 1, y = 1", "", "  indented, caf\xC3\xA9 #r B1/S!"}};
    return pattern;
}

TEST(Writing, RoundTripsKeepAllThatAFormatCanHold) {
    const TemporaryFolder folder;
    Random random(1);
    for (int trial = 0; trial < 44; ++trial) {
        const Pattern pattern = randomPattern(random, trial);
        for (const std::string extension : {".rle", ".mc", ".pbm", ".png", ".cells", ".lif"}) {
            SCOPED_TRACE(fmt::format("trial {}, {}", trial, extension));
            const std::string path = folder / ("p" + extension + (trial % 3 == 0 ? ".gz" : ""));
            const auto loss = savePattern(pattern, path);
            const Pattern again = loadPattern(path).pattern;
            const bool holdsRule = extension != ".cells" && extension != ".lif";
            const bool holdsAll = holdsRule && (pattern.bounds || !formatFor(path).isImage());
            EXPECT_EQ(readFile(path).starts_with("\x1F\x8B"), trial % 3 == 0);
            EXPECT_EQ(loss.has_value(), !holdsAll);
            EXPECT_EQ(shapeOf(*again.cells), shapeOf(*pattern.cells));
            EXPECT_TRUE((!holdsAll && extension != ".lif") ||
                        hashOf(*again.cells) == hashOf(*pattern.cells));
            EXPECT_TRUE(!holdsAll || again.bounds == pattern.bounds);
            EXPECT_TRUE(!holdsRule ||
                        (again.rule == pattern.rule && again.generation == pattern.generation));
            EXPECT_TRUE(extension == ".lif" || again.notes == pattern.notes);
        }
    }
}

TEST(Writing, APatternAsWideAsThePlaneComesBack) {
    const TemporaryFolder folder;
    const Pattern corners =
        parse(fmt::format("#Life 1.06\n{} {}\n{} {}\n", wholePlane.x, wholePlane.y,
                          wholePlane.right() - 1, wholePlane.bottom() - 1));
    for (const char* name : {"p.rle", "p.mc", "p.lif"}) {
        savePattern(corners, folder / name);
        EXPECT_EQ(loadPattern(folder / name).pattern.cells->census(), (Census{2, wholePlane}))
            << name;
    }
    const Pattern outside = parse(fmt::format("#Life 1.06\n0 {}\n", -maxCoord));
    EXPECT_THAT(errorOf([&] { savePattern(outside, folder / "p.mc"); }), HasSubstr("outside"));
}

TEST(Writing, GollyReadsIt) {
    const TemporaryFolder folder;
    Random random(2);
    for (int trial = 1; trial < 9; ++trial) {
        Pattern pattern = randomPattern(random, trial);
        pattern.rule = Rule::parse("B36/S23");
        pattern.generation = 0;
        for (const std::string name : {"p.rle", "p.rle.gz", "p.mc", "p.lif", "p.cells"}) {
            const bool lossy = savePattern(pattern, folder / name).has_value();
            const Pattern golly = runBgolly(folder / name, 0, "HashLife");
            EXPECT_EQ(shapeOf(*golly.cells), shapeOf(*pattern.cells)) << name;
            EXPECT_TRUE(name == "p.cells" || hashOf(*golly.cells) == hashOf(*pattern.cells))
                << name;
            EXPECT_TRUE(lossy || golly.ruleWithBounds() == pattern.ruleWithBounds()) << name;
        }
    }
}

TEST(Writing, RleLinesAreShortAndTokensWhole) {
    Pattern pattern;
    pattern.cells = cellsOf(Random(3).board({3000, 200}, 0.05));
    StringOutput output;
    formatNamed("rle").write(pattern, output);
    Input lines = Input::fromBytes(output.text.substr(output.text.find("B3/S23\n") + 7), "");
    while (const auto line = lines.nextLine()) {
        ASSERT_LE(line->size(), 70U);
        ASSERT_FALSE(std::isdigit(line->back()));
    }
}

TEST(Writing, ImagesAgreeWithImageMagick) {
    const TemporaryFolder folder;
    Random random(4);
    const Pattern pattern = randomPattern(random, 4);
    savePattern(pattern, folder / "ours.png");
    savePattern(pattern, folder / "ours.pbm");
    for (const std::string command :
         {"ours.png theirs.pbm", "ours.pbm -compress none theirs.pbm",
          "ours.pbm -interlace PNG theirs.png", "ours.pbm PNG48:theirs.png",
          "ours.pbm -transparent white -background black -alpha background PNG32:theirs.png"}) {
        ASSERT_EQ(shell(folder, "convert " + command).status, 0);
        const Pattern theirs = loadPattern(folder / command.substr(command.find("theirs"))).pattern;
        EXPECT_EQ(hashOf(*theirs.cells), hashOf(*pattern.cells)) << command;
    }
}

TEST(Writing, AFailureLeavesTheOldFileAndNothingElse) {
    const TemporaryFolder folder;
    writeFile(folder / "old.rle", "old");
    Pattern pattern;
    pattern.cells = watched(parse("o$o!").cells, [](double) { throw Error("stop"); });
    EXPECT_THROW(savePattern(pattern, folder / "old.rle"), Error);
    EXPECT_EQ(shell(folder, "ls -A; cat old.rle").out, "old.rle\nold");
}

TEST(Writing, KeepsLinksAndPermissions) {
    const TemporaryFolder folder;
    shell(folder, "echo old >real.rle; chmod 640 real.rle; ln -s real.rle link.rle");
    savePattern(parse("3o!"), folder / "link.rle");
    EXPECT_EQ(shell(folder, "readlink link.rle; stat -c %a real.rle; tail -1 real.rle").out,
              "real.rle\n640\n3o!\n");
}

TEST(Writing, AStreamedImageOutlivesItsFile) {
    const TemporaryFolder folder;
    Pattern pattern = parse("x=3,y=3,rule=B3/S23:P9000,9000\nbo$2bo$3o!");
    savePattern(pattern, folder / "big.pbm");
    const Pattern streamed = loadPattern(folder / "big.pbm").pattern;
    savePattern(parse("o!"), folder / "big.pbm");
    EXPECT_EQ(hashOf(*streamed.cells), hashOf(*pattern.cells));
}

}  // namespace
}  // namespace teralife::test
