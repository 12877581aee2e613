#include "formats/pattern_file.hpp"
#include "support/command_line.hpp"

namespace teralife::test {
namespace {

using Checkpoint = CommandLine;

TEST_F(Checkpoint, ARunKilledAtAnyMomentResumesToTheSameEnd) {
    Random random(1);
    const std::string line =
        "teralife run --size 3001x1500 --edges wrap --seed 1 --rule B36/S235 -n 20001 ";
    const auto expected = json(line);
    run(line + "--checkpoint run.pbm & until [ -e run.pbm ]; do sleep 0.01; done; kill -KILL $!");
    for (int kill = 0; kill < 8; ++kill) {
        run(fmt::format("timeout -s KILL 0.{:03} teralife run run.pbm --checkpoint-every 0",
                        random.between(20, 150)));
    }
    const auto resumed = json("teralife run run.pbm");
    EXPECT_EQ(resumed["hash"], expected["hash"]);
    EXPECT_EQ(resumed["generation"], 20001);
    EXPECT_EQ(run("ls -A; identify -format '%m %wx%h' run.pbm").out, "run.pbm\nPBM 3001x1500");
}

TEST_F(Checkpoint, ASignalSavesAtOnce) {
    for (const auto& [signal, edges] :
         {std::pair{"TERM", "dead"}, {"USR1", "open"}, {"HUP", "wrap"}}) {
        const std::string line =
            fmt::format("teralife run --size 500 --edges {} --seed 1 --rule B34/S34 -n ", edges);
        const Outcome outcome = run(fmt::format(
            "rm -f run; {} 99999999999 --checkpoint run & until [ -e run ]; do sleep 0.01; done; "
            "sleep 0.1; kill -{} $!; wait $!",
            line, signal));
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("run run to resume"));
        const auto kept = json("teralife info run");
        EXPECT_THAT(run(line + "5 --checkpoint ./run").err, HasSubstr("unfinished run"));
        EXPECT_THAT(run("teralife run run --rule B2/S").err, HasSubstr("another board or rule"));
        EXPECT_THAT(run("teralife run run -n 1 --stats ./run").err, HasSubstr("named twice"));
        EXPECT_EQ(json("teralife info run"), kept);
        EXPECT_EQ(kept["checkpoint_goal"], 99999999999);
        EXPECT_EQ(kept["hash"], json(line + kept["generation"].dump())["hash"]);
    }
}

TEST_F(Checkpoint, LosingItsFolderDoesNotLoseTheRun) {
    const Outcome outcome = run(
        "mkdir kept; teralife run --size 500 --seed 1 --rule B34/S34 -n 99999999999 --checkpoint "
        "kept/run.pbm -o out.rle & "
        "until [ -e kept/run.pbm ]; do sleep 0.01; done; rm -r kept; sleep 0.2; kill $!; wait $!");
    EXPECT_THAT(outcome.err, HasSubstr("cannot write kept/run.pbm"));
    EXPECT_GT(json("teralife info out-gen*.rle")["generation"], 0);
}

TEST_F(Checkpoint, NoTruncationOrDamagedBitGivesADifferentBoard) {
    json("teralife run --size 24x9 --edges wrap --seed 1 --rule B36/S23 -n 3 --checkpoint run.pbm");
    const std::string whole = readFile(folder / "run.pbm");
    const auto describe = [](const std::string& bytes) {
        const auto [pattern, format, mark] = readPattern(Input::fromBytes(bytes, "run.pbm"));
        return fmt::format("{} {} {} {}", hashOf(*pattern.cells), pattern.ruleWithBounds(),
                           pattern.generation, mark ? mark->goal : 0);
    };
    const std::string expected = describe(whole);
    for (std::size_t at = 0; at < whole.size(); ++at) {
        EXPECT_THROW(describe(whole.substr(0, at)), Error) << at;
        for (int bit = 0; bit < 8; ++bit) {
            std::string damaged = whole;
            damaged[at] = static_cast<char>(damaged[at] ^ 1 << bit);
            std::string found = expected;
            errorOf([&] { found = describe(damaged); });
            EXPECT_EQ(found, expected) << at;
        }
    }
}

/// Files that a release has written must open in every later one.
TEST_F(Checkpoint, Version1StillOpens) {
    writeFile(
        folder / "old.pbm",
        "P4\n#CXRLE Gen=1000\n#r B3/S23:T8,8\n#N glider\n"
        "#C teralife-checkpoint version=1 rule=B3/S23:T8,8 edges=wrap generation=1000 goal=1000\n"
        "#C teralife-checksum header=4a315ba3 cells=6e84e28c45462e46\n8 8\n" +
            std::string("\0\0\0\0\0\2\1\7", 8));
    const auto resumed = json("teralife run old.pbm");
    EXPECT_EQ(resumed["generation"], 1000);
    EXPECT_EQ(resumed["hash"],
              json("teralife run glider --size 8 --edges wrap -n 1000 --engine reference")["hash"]);
    EXPECT_THAT(run("sed -i s/version=1/version=2/ old.pbm; teralife run old.pbm").err,
                HasSubstr("newer Teralife"));
}

}  // namespace
}  // namespace teralife::test
