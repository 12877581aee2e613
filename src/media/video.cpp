#include "core/error.hpp"
#include "core/process.hpp"
#include "core/text.hpp"
#include "core/world.hpp"
#include "media/frame_sink.hpp"

namespace teralife {
namespace {

std::vector<std::string> ffmpegCommand(const StagedFile& file, bool webm,
                                       const FrameFormat& format) {
    const auto [red, green, blue] = format.palette.front();
    // Players expect 4:2:0, whose sides are even, so an odd side gains a line of background.
    const std::string options = fmt::format(
        "-v error -y -f rawvideo -pix_fmt rgb24 -s {} -r {} -i pipe:0 "
        "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2:color=0x{:02x}{:02x}{:02x} -pix_fmt yuv420p {}",
        toString(format.size), format.framesPerSecond, red, green, blue,
        webm ? "-c:v libvpx-vp9 -lossless 1 -deadline realtime -cpu-used 6 -row-mt 1 -f webm"
             : "-c:v libx264 -preset veryfast -qp 12 -movflags +faststart -f mp4");
    std::vector<std::string> command{"ffmpeg"};
    for (std::string_view rest = options; !rest.empty();) command.emplace_back(takeWord(rest));
    // The prefix keeps a colon in the path from being read as a protocol.
    command.push_back("file:" + file.stagingPath().string());
    return command;
}

class VideoSink final : public FrameSink {
public:
    VideoSink(const std::string& path, const FrameFormat& format)
        : file_(path),
          palette_(format.palette),
          ffmpeg_(ffmpegCommand(file_, extensionOf(path) == ".webm", format)) {}

    void add(std::span<const std::uint8_t> pixels) override {
        colours_.resize(pixels.size());
        std::ranges::transform(pixels, colours_.begin(),
                               [&](std::uint8_t i) { return palette_[i]; });
        if (!ffmpeg_.write(std::as_bytes(std::span(colours_)))) fail(ffmpeg_.wait().output);
    }

    void finish() override {
        // ffmpeg can end with status 0 after failing to write the trailer, but it does say so.
        const auto [succeeded, errors] = ffmpeg_.wait();
        if (!succeeded || !errors.empty()) fail(errors);
        file_.commit();
    }

private:
    [[noreturn]] static void fail(const std::string& errors) {
        throw Error("ffmpeg failed: {}",
                    errors.empty() ? "it gave no reason" : errors.substr(0, errors.find('\n')));
    }

    StagedFile file_;
    std::vector<Rgb> palette_;
    std::vector<Rgb> colours_;
    Process ffmpeg_;
};

}  // namespace

std::unique_ptr<FrameSink> openVideo(const std::string& path, const FrameFormat& format) {
    constexpr Coord longestSide = 8192;
    if (std::max(format.size.width, format.size.height) > longestSide) {
        throw Error(
            "a video cannot be {}: the limit is {} a side; use a smaller --scale or a --region",
            toString(format.size), withCommas(longestSide));
    }
    return std::make_unique<VideoSink>(path, format);
}

}  // namespace teralife
