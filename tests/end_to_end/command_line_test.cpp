#include "support/command_line.hpp"

namespace teralife::test {
namespace {

TEST_F(CommandLine, EveryEngineGivesTheSameResult) {
    const std::string line =
        "teralife run --size 333x77 --edges wrap --density 0.3 --seed 9 -n 41 --engine ";
    const auto expected = json(line + "reference");
    for (const std::string& engine : EngineFactory::names()) {
        if (engine == "hashlife") {
            EXPECT_THAT(run(line + engine).err, HasSubstr("only the unbounded plane"));
            continue;
        }
        const auto result = json(line + engine);
        EXPECT_EQ(result["engine"], engine);
        for (const char* field : {"generation", "population", "bbox", "hash", "rule"})
            EXPECT_EQ(result[field], expected[field]);
        for (const char* field : {"device", "seconds", "cells_per_second"})
            EXPECT_TRUE(result.contains(field));
    }
}

TEST_F(CommandLine, ASavedRunGoesOnWhereItStopped) {
    const std::string soup = "teralife run --size 100x61 --seed 1 --rule B013/S23 --edges wrap ";
    const auto expected = json(soup + "-n 50");
    for (const std::string name : {"half.rle", "half.mc.gz", "half.pbm", "half.png"}) {
        json(fmt::format("{} -n 21 -o {}", soup, name));
        const auto result = json(fmt::format("teralife run - <{} -n 29", name));
        EXPECT_EQ(result["hash"], expected["hash"]) << name;
        EXPECT_EQ(result["generation"], 50);
    }
}

TEST_F(CommandLine, AGollyPatternRunsOnTheDefaultBoard) {
    const std::string path = GOLLY_FOLDER "/Patterns/Life/Breeders/breeder.lif";
    const auto result = json("teralife run -n 500 --size 4096 --engine gpu " + path);
    EXPECT_EQ(result["hash"],
              fmt::format("{:016x}", hashOf(*runBgolly(path, 500, "HashLife").cells)));
}

TEST_F(CommandLine, AFreshSeedIsPrintedAndRepeatsTheSoup) {
    const Outcome first = run("teralife run --size 50 -n 0 --json");
    const std::string seed =
        std::to_string(std::stoull(first.err.substr(first.err.find("seed ") + 5)));
    EXPECT_EQ(json("teralife run --size 50 -n 0 --seed " + seed)["hash"],
              nlohmann::json::parse(first.out)["hash"]);
}

TEST_F(CommandLine, ReportsWhenABoardSettles) {
    const auto diehard = json("teralife run diehard --size 100 --until-stable");
    EXPECT_EQ(diehard["fate"], "empty");
    EXPECT_EQ(diehard["stable_since"], 130);
    EXPECT_TRUE(diehard["bbox"].is_null());
    const auto pi = json("teralife run pi-heptomino --size 200 --until-stable --stats pop.csv");
    EXPECT_EQ(pi["period"], 2);
    EXPECT_EQ(pi["stable_since"], 173);
    EXPECT_EQ(run("head -2 pop.csv; tail -1 pop.csv").out, "generation,population\n0,7\n173,55\n");
    EXPECT_EQ(json("teralife run acorn --until-stable -n 100")["fate"], "unsettled");
}

TEST_F(CommandLine, APatternWithNoBoundsRunsOnThePlane) {
    EXPECT_EQ(json("teralife run gosper-gun -n 1000000000 -o gun.mc")["population"], 166'666'713);
    EXPECT_EQ(json("teralife run gun.mc -n 30 --engine hashlife")["population"], 166'666'718);
    const std::string soup = "teralife run --size 40 --edges open --seed 1 -n 60 --engine ";
    for (const std::string& engine : EngineFactory::names())
        EXPECT_EQ(json(soup + engine)["hash"], json(soup + "reference")["hash"]) << engine;
}

TEST_F(CommandLine, RecognisesASpaceship) {
    const auto glider = json("teralife run glider --until-stable");
    EXPECT_EQ(glider["fate"], "spaceship");
    EXPECT_EQ(glider["period"], 4);
    EXPECT_EQ(glider["displacement"], (nlohmann::json{1, 1}));
    EXPECT_EQ(json("teralife run pulsar --until-stable --engine hashlife")["period"], 3);
    EXPECT_EQ(json("teralife run r-pentomino --until-stable")["fate"], "unsettled");
}

TEST_F(CommandLine, ARunThatOutgrowsItsMemoryIsSavedWhereItStopped) {
    const std::string soup = "teralife run --size 20 --edges open --seed 1 --rule B2/S ";
    const Outcome outcome = run(soup + "-n 100000 --memory 8M -o out.mc");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("--memory"));
    const auto kept = json("teralife info out-gen*.mc");
    EXPECT_EQ(kept["hash"], json(soup + "-n " + kept["generation"].dump())["hash"]);
}

TEST_F(CommandLine, ARecordingOfThePlaneHoldsEveryCell) {
    json("teralife record glider -n 200 -o all.npy --engine hashlife");
    EXPECT_EQ(run(NUMPY_PYTHON
                  " -c \"import numpy; print(set(numpy.load('all.npy').sum((1, 2)).tolist()))\"")
                  .out,
              "{5}\n");
}

TEST_F(CommandLine, ConvertAndInfoNeedNoOpenGl) {
    const std::string noGl = "export __EGL_VENDOR_LIBRARY_FILENAMES=/none; ";
    writeFile(folder / "far.lif", "#Life 1.06\n-1000000000000 0\n1000000000000 1000000000000\n");
    EXPECT_EQ(
        run(noGl + "teralife convert far.lif far.mc && teralife convert far.mc far.rle").status, 0);
    const auto info = json(noGl + "teralife info far.rle");
    EXPECT_EQ(info["bbox"], (nlohmann::json{-1000000000000, 0, 2000000000001, 1000000000001}));
    EXPECT_EQ(info["format"], "rle");
    EXPECT_EQ(json(noGl + "teralife run -n 100000 acorn --size 4096")["engine"], "cpu");
}

TEST_F(CommandLine, BadInputGetsOneLineAndHarmsNothing) {
    struct Case {
        std::string line;
        int status;
        std::string cause;
    };
    // Those that ask for 10^15 generations would never end if the fault were found after the run.
    const std::vector<Case> cases{
        {"teralife run bad.rle -n 1 -o old.rle", 1, "bad.rle, line 2"},
        {"teralife run none.rle -n 1", 1, "no such file"},
        {"teralife run . -n 1", 1, "directory"},
        {"teralife run --size 0 -n 1", 2, "--size"},
        {"teralife run -n -1", 2, "whole number"},
        {"teralife run --density 0,5 -n 1", 2, "--density"},
        {"teralife run --density nan -n 1", 2, "--density"},
        {"teralife run --rule 345/2/4 -n 1", 2, "Generations"},
        {"teralife run --engine fast -n 1", 2, "gpu-fragment"},
        {"teralife run glider", 2, "-n"},
        {"teralife run gosper-gun --size 20 -n 1 -o old.rle", 1, "--size 36x9"},
        {"teralife run --size 2000000000 -n 1 -o old.rle", 1, "memory"},
        {"teralife run -n 1000000000000000 -o none/out.rle", 1, "cannot write none/out.rle"},
        {"teralife run -n 1000000000000000 -o out.jpg", 2, "extension"},
        {"__EGL_VENDOR_LIBRARY_FILENAMES=/none teralife run --engine gpu -n 1 -o old.rle", 1,
         "no usable OpenGL"},
        {"MESA_GL_VERSION_OVERRIDE=3.3 LIBGL_ALWAYS_SOFTWARE=1 teralife run --engine gpu --device "
         "llvm -n 1",
         1, "gpu-fragment"},
        {"teralife run --device none -n 1", 1, "no device 'none'"},
        {"ulimit -f 8; teralife run --seed 1 -n 0 -o old.rle", 1, "cannot write old.rle"},
        {"teralife info glider >/dev/full", 1, "standard output"},
        {"teralife convert glider - | gzip | head -c 30 | teralife info -", 1, "cut short"},
        {"(echo 'x=1,y=1'; yes '' | head -c 400000000) | gzip | teralife info -", 1, "expands"},
    };
    writeFile(folder / "bad.rle", "x = 1, y = 1\no?!");
    writeFile(folder / "old.rle", "old");
    for (const auto& [line, status, cause] : cases) {
        const Outcome outcome = run(line);
        EXPECT_EQ(outcome.status, status) << line;
        EXPECT_THAT(outcome.err, HasSubstr(cause)) << line;
        EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << line << '\n' << outcome.err;
        EXPECT_EQ(run("ls -A; cat old.rle").out, "bad.rle\nold.rle\nold") << line;
    }
}

TEST_F(CommandLine, AnInterruptedRunKeepsItsWorkUnderAnotherName) {
    writeFile(folder / "out.rle", "old");
    const Outcome outcome =
        run("timeout --preserve-status -s INT 2 teralife run --seed 1 --size 500 --rule B2/S -n "
            "1000000000000 -o out.rle");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("out-gen"));
    EXPECT_EQ(readFile(folder / "out.rle"), "old");
    EXPECT_GT(json("teralife info out-gen*.rle")["generation"], 0);
}

TEST_F(CommandLine, WithNoDisplayItRunsForAMoment) {
    const Outcome outcome = run("env -u DISPLAY -u WAYLAND_DISPLAY teralife");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("no display"));
    EXPECT_THAT(outcome.out, ::testing::AllOf(HasSubstr("4096x4096"), HasSubstr("cells/s"),
                                              HasSubstr("teralife run")));
}

TEST_F(CommandLine, BenchComparesEveryEngine) {
    const auto report =
        json("teralife bench --sizes 200x150 --repeats 2 --threads 1 --plot chart.svg");
    EXPECT_EQ(report["hashes_agree"], true);
    std::vector<std::string> engines;
    for (const auto& row : report["results"]) {
        engines.push_back(row["engine"]);
        EXPECT_TRUE(row["engine"] == "bgolly-open" || row["hash"] == report["results"][0]["hash"]);
        EXPECT_GT(row["cells_per_second"], 0);
    }
    EXPECT_THAT(engines, ::testing::ElementsAre("gpu", "gpu-fragment", "cpu", "reference",
                                                "textbook", "bgolly", "bgolly-open"));
    EXPECT_EQ(run(NUMPY_PYTHON " -c 'import xml.dom.minidom as x; x.parse(\"chart.svg\")'").status,
              0);
}

TEST_F(CommandLine, VerifyPasses) {
    const Outcome outcome = run("teralife verify");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out,
                ::testing::AllOf(HasSubstr("pass  gpu, "), HasSubstr("pass  gpu-fragment"),
                                 HasSubstr("pass  cpu, scalar")));
}

}  // namespace
}  // namespace teralife::test
