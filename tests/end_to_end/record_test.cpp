// Recordings, decoded by other programs and compared with the reference frame by frame.

#include "support/support.hpp"

namespace teralife::test {
namespace {

constexpr std::uint64_t generations = 30;

class Record : public ::testing::Test {
protected:
    /// A '0' or '1' for each pixel of each frame, which is `padded` and shows the board magnified.
    static std::string expectedFrames(Size size, Coord scale, Size padded,
                                      std::uint64_t every = 1) {
        const auto engine = factory().make("reference", {Rect::centred(size), Edges::dead, {}});
        engine->fill({3, 0.6});
        std::string pixels;
        for (; engine->generation() <= generations; engine->advance(every)) {
            const Board cells = engine->read(Rect::at(engine->world().bounds.origin(), padded));
            forEachPiece(Rect::at({}, padded), {1, 1}, [&](const Rect& pixel) {
                pixels += cells.get(pixel.x / scale, pixel.y / scale) ? '1' : '0';
            });
        }
        return pixels;
    }

    void record(Size size, const std::string& options) const {
        const Outcome outcome =
            shell(folder, fmt::format("teralife record --size {} --seed 3 --density 0.6 -n {} {}",
                                      toString(size), generations, options));
        ASSERT_EQ(outcome.status, 0) << outcome.err;
    }

    /// `decoder` prints a grey byte a pixel.
    std::string decoded(const std::string& decoder) const {
        std::string pixels = shell(folder, decoder).out;
        for (char& pixel : pixels) pixel = static_cast<unsigned char>(pixel) < 128 ? '1' : '0';
        return pixels;
    }

    static constexpr const char* numpy = NUMPY_PYTHON
        " -c 'import numpy, sys; a = numpy.load(\"out.npy\"); "
        "print(a.shape, file=sys.stderr); sys.stdout.buffer.write((255 - 255 * a).tobytes())'";
    TemporaryFolder folder;
};

// The small boards die or settle, so their later frames are unchanged.
constexpr std::array<Size, 3> sizes{{{1, 1}, {5, 3}, {67, 45}}};

TEST_F(Record, GifsHoldEveryFrame) {
    for (const Size size : sizes) {
        for (const Coord scale : {1, 3}) {
            record(size, fmt::format("--scale {} -o out.gif", scale));
            const std::string expected =
                expectedFrames(size, scale, {size.width * scale, size.height * scale});
            EXPECT_TRUE(decoded("convert out.gif -coalesce -depth 8 gray:-") == expected)
                << toString(size);
            EXPECT_TRUE(
                decoded("ffmpeg -v error -i out.gif -vsync 0 -f rawvideo -pix_fmt gray -") ==
                expected)
                << toString(size);
        }
    }
    EXPECT_THAT(readFile(folder / "out.gif"), HasSubstr("NETSCAPE2.0"));
}

TEST_F(Record, VideosHoldEveryFrame) {
    for (const Size size : sizes) {
        for (const std::string name : {"-a:b $(c).mp4", "out.webm"}) {
            record(size, fmt::format("--scale 1 -o './{}'", name));
            EXPECT_TRUE(decoded(fmt::format(
                            "ffmpeg -v error -i 'file:{}' -f rawvideo -pix_fmt gray -", name)) ==
                        expectedFrames(size, 1, {roundUp(size.width, 2), roundUp(size.height, 2)}))
                << toString(size) << ' ' << name;
        }
    }
}

TEST_F(Record, DataHoldsEveryGridOnEveryEngine) {
    for (const std::string& engine : boundedEngines) {
        for (const Size size : sizes) {
            record(size, "--every 4 -o out.npy --engine " + engine);
            EXPECT_EQ(shell(folder, numpy).err,
                      fmt::format("(8, {}, {})\n", size.height, size.width));
            EXPECT_TRUE(decoded(numpy) == expectedFrames(size, 1, size, 4)) << engine;
        }
    }
    for (const std::string extension : {"png", "pbm"}) {
        record(sizes[2], "-o 100%-%04d." + extension);
        EXPECT_TRUE(decoded(fmt::format("for f in 100*.{}; do convert - -depth 8 gray:- <$f; done",
                                        extension)) == expectedFrames(sizes[2], 1, sizes[2]));
    }
}

TEST_F(Record, StylesChangeThePicture) {
    const auto look = [&](const std::string& options, const std::string& format) {
        return shell(folder, fmt::format("teralife run glider -n 0 -o still.png {} >/dev/null && "
                                         "identify -format '{}' still.png",
                                         options, format))
            .out;
    };
    EXPECT_EQ(look("--size 20 --scale 4", "%wx%h %k"), "80x80 2");
    EXPECT_EQ(look("--size 20 --scale 4 --grid", "%wx%h %k"), "81x81 3");
    EXPECT_EQ(look("--region 0,0,3,3 --scale 1", "%wx%h %[fx:round(9-9*mean)]"), "3x3 5");
    EXPECT_EQ(look("--size 20 --theme dark", "%wx%h %[fx:p{0,0}.r<0.1]"), "640x640 1");
    EXPECT_EQ(look("--size 20 --caption", "%[fx:h>w]"), "1");
    // A lone glider must survive being reduced 64 times.
    EXPECT_EQ(look("--size 65536 --theme light", "%wx%h %[fx:minima<0.8]"), "1024x1024 1");
}

TEST_F(Record, AnInterruptLeavesAValidShorterFile) {
    for (const auto& [name, reader] : {std::pair{"out.gif", "identify out.gif[0]"},
                                       {"out.npy", numpy},
                                       {"out.mp4", "ffprobe -v error out.mp4"}}) {
        const Outcome outcome = shell(
            folder,
            fmt::format(
                "timeout --preserve-status -s INT 1 teralife record --seed 1 --rule B2/S --size 64 "
                "--scale 1 --every 10000 -n 1000000000 -o {}",
                name));
        EXPECT_THAT(outcome.err, HasSubstr("has the first"));
        EXPECT_EQ(shell(folder, reader).status, 0) << name;
    }
}

TEST_F(Record, RefusalsAndFailuresLeaveTheOldFile) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"teralife record --size 70000x10 --scale 1 -n 1 -o old.gif", "--scale"},
        {"teralife record --size 20 --fps 60 -n 1 -o old.gif", "--fps"},
        {"teralife record --size 20 --scale 0.3 -n 1 -o old.gif", "1/2"},
        {"teralife record -n 100000000000 -o new.npy", "--every"},
        {"teralife record --size 20 -n 1 -o new.png", "%04d"},
        {"PATH=$(dirname $(which teralife)) teralife record --size 20 -n 1 -o old.mp4",
         "ffmpeg is not installed"},
        {"ulimit -f 20; teralife record --size 500 -n 50 -o old.gif", "cannot write old.gif"},
        {"ulimit -f 20; teralife record --size 500 -n 50 -o old.mp4", "ffmpeg failed"},
    };
    shell(folder, "echo old >old.gif; echo old >old.mp4");
    for (const auto& [line, cause] : cases) {
        const Outcome outcome = shell(folder, line);
        EXPECT_NE(outcome.status, 0) << line;
        EXPECT_THAT(outcome.err, HasSubstr(cause)) << line;
        EXPECT_EQ(shell(folder, "ls -A; cat old.*").out, "old.gif\nold.mp4\nold\nold\n") << line;
    }
}

}  // namespace
}  // namespace teralife::test
