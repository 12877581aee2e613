#include <cgif.h>

#include <bit>
#include <cmath>

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/world.hpp"
#include "media/frame_sink.hpp"

namespace teralife {
namespace {

class GifSink final : public FrameSink {
public:
    GifSink(const std::string& path, const FrameFormat& format, std::uint64_t frames)
        : output_(path),
          palette_(format.palette),
          delay_(static_cast<std::uint16_t>(std::lround(100 / format.framesPerSecond))) {
        constexpr double fewestBytesPerFrame = 22;
        output_.file().requireSpace(fewestBytesPerFrame * static_cast<double>(frames),
                                    "use a smaller -n or a larger --every");
        // cgif's transparent index must fall within the colour table, or some decoders refuse it.
        if (std::has_single_bit(palette_.size())) palette_.push_back(palette_.front());
        CGIF_Config config{};
        config.attrFlags = CGIF_ATTR_IS_ANIMATED;
        config.numLoops = CGIF_INFINITE_LOOP;
        config.width = static_cast<std::uint16_t>(format.size.width);
        config.height = static_cast<std::uint16_t>(format.size.height);
        config.pGlobalPalette = palette_.front().data();
        config.numGlobalPaletteEntries = static_cast<std::uint16_t>(palette_.size());
        config.pContext = &writer_;
        config.pWriteFn = [](void* writer, const std::uint8_t* bytes, std::size_t count) {
            return static_cast<CallbackWriter*>(writer)->write(bytes, count) ? 0 : -1;
        };
        gif_.reset(cgif_newgif(&config));
        check(gif_ ? CGIF_OK : CGIF_ERROR);
    }

    void add(std::span<const std::uint8_t> pixels) override {
        CGIF_FrameConfig frame{};
        frame.pImageData = const_cast<std::uint8_t*>(pixels.data());  // cgif only copies it.
        frame.delay = delay_;
        frame.genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW;
        if (isMostlyUnchanged(pixels)) frame.genFlags |= CGIF_FRAME_GEN_USE_TRANSPARENCY;
        previous_.assign(pixels.begin(), pixels.end());
        check(cgif_addframe(gif_.get(), &frame));
    }

    void finish() override {
        check(cgif_close(gif_.release()));
        output_.commit();
    }

private:
    struct Close {
        void operator()(CGIF* gif) const { cgif_close(gif); }
    };

    /// In a young soup, what has changed takes more bytes to describe than the frame itself.
    bool isMostlyUnchanged(std::span<const std::uint8_t> pixels) const {
        std::uint32_t changed = 0;
        std::uint32_t inked = 0;
        for (std::size_t i = 0; i < previous_.size(); ++i) {
            changed += pixels[i] != previous_[i] ? 1 : 0;
            inked += pixels[i] != 0 ? 1 : 0;
        }
        return changed < inked - inked / 4;
    }

    void check(int status) const {
        writer_.rethrow();
        if (status != CGIF_OK) throw Error("the GIF encoder failed with status {}", status);
    }

    FileOutput output_;
    CallbackWriter writer_{output_};
    std::vector<Rgb> palette_;
    std::uint16_t delay_;
    std::vector<std::uint8_t> previous_;
    std::unique_ptr<CGIF, Close> gif_;
};

}  // namespace

std::unique_ptr<FrameSink> openGif(const std::string& path, const FrameFormat& format,
                                   std::uint64_t frames) {
    constexpr Coord longestSide = 65535;
    // Delays are in hundredths of a second, and browsers slow down anything below two.
    constexpr double fastest = 50;
    if (std::max(format.size.width, format.size.height) > longestSide) {
        throw Error(
            "a GIF cannot be {}: the limit is {} a side; use a smaller --scale or a --region",
            toString(format.size), withCommas(longestSide));
    }
    if (format.framesPerSecond > fastest) {
        throw Error(
            "a GIF plays at most {} frames a second; use a lower --fps with --every, or .mp4",
            fastest);
    }
    return std::make_unique<GifSink>(path, format, frames);
}

}  // namespace teralife
