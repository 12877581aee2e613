#include "support/command_line.hpp"

namespace teralife::test {
namespace {

class Mpi : public CommandLine {
protected:
    /// On this machine alone, whatever its number of cores and whoever runs the test.
    static std::string on(int ranks) {
        return fmt::format(
            "timeout 120 mpirun --allow-run-as-root --oversubscribe --quiet --mca pml ob1 --mca "
            "btl self,tcp "
            "--mca btl_tcp_if_include lo --mca mpi_yield_when_idle 1 -n {} teralife-mpi run ",
            ranks);
    }
};

TEST_F(Mpi, AnyNumberOfRanksEqualsTheReference) {
    // Bands thicker than the halo, thinner than it, and with no rows at all.
    for (const auto& [board, halo] : {std::pair{"--size 131x203 --rule B013/S23", " --halo 9"},
                                      {"--size 70x23", ""},
                                      {"--size 200x3", " --halo 2"}}) {
        for (const char* edges : {"dead", "wrap"}) {
            const std::string options = fmt::format("{} --edges {} --seed 1 -n 131", board, edges);
            const auto expected = json("teralife run --engine reference " + options);
            for (const int ranks : {1, 2, 3, 5}) {
                const auto result = json(on(ranks) + options + halo);
                for (const char* field : {"generation", "population", "bbox", "hash", "rule"})
                    EXPECT_EQ(result[field], expected[field]) << ranks << " ranks, " << options;
            }
        }
    }
}

TEST_F(Mpi, RanksMayUseTheGpu) {
    const std::string options = "--size 300x200 --edges wrap --seed 1 -n 70 --engine ";
    const auto result = json(on(2) + options + "gpu --halo 32");
    EXPECT_EQ(result["engine"], "gpu");
    EXPECT_EQ(result["hash"], json("teralife run " + options + "reference")["hash"]);
}

TEST_F(Mpi, FilesAreTheSameAsTheSingleProgramWrites) {
    const std::string options = "gosper-gun --size 101x77 --edges wrap -n 300 -o ";
    for (const char* extension : {"pbm", "rle", "pbm.gz"}) {
        json(fmt::format("teralife run {}one.{}", options, extension));
        json(fmt::format("{}{}'many: 1.{}'", on(3), options, extension));
        EXPECT_EQ(run(fmt::format("cmp one.{0} 'many: 1.{0}'", extension)).status, 0) << extension;
    }
}

TEST_F(Mpi, ACheckpointResumesOnAnyNumberOfRanksOrAlone) {
    const std::string soup = "--size 333x150 --edges wrap --seed 1 ";
    json(on(2) + soup + "-n 40 --checkpoint run.pbm");
    json(on(5) + "run.pbm -n 30 --checkpoint run.pbm");
    json("teralife run run.pbm -n 20 --checkpoint run.pbm");
    EXPECT_EQ(json(on(3) + "run.pbm -n 10")["hash"], json("teralife run -n 100 " + soup)["hash"]);

    std::string bytes = readFile(folder / "run.pbm");
    bytes[bytes.size() - 9] ^= 1;
    writeFile(folder / "run.pbm", bytes);
    EXPECT_THAT(run(on(3) + "run.pbm").err, HasSubstr("damaged"));
}

TEST_F(Mpi, AnErrorOnOneRankEndsTheJobWithOneLine) {
    // The second rank has no OpenGL.
    const std::string options = "--size 100 --seed 1 -n 5 --engine gpu";
    const Outcome outcome =
        run(on(1) + options + " : -n 1 env __EGL_VENDOR_LIBRARY_FILENAMES=/none teralife-mpi run " +
            options);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, ::testing::StartsWith("teralife: rank 1: no usable OpenGL"));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1);
    EXPECT_EQ(run(on(3) + "glider -n 5").status, 2);
}

}  // namespace
}  // namespace teralife::test
