#include "media/recorder.hpp"

#include <regex>

#include "core/error.hpp"
#include "core/system.hpp"
#include "formats/pattern_file.hpp"
#include "media/frame_sink.hpp"

namespace teralife {
namespace {

constexpr std::string_view fewerFrames = "use a smaller -n, a larger --every or a --region";

/// The names of numbered files, from a path with one "%d" or "%04d". Any other '%' is itself.
class NumberedNames {
public:
    NumberedNames(const Recording& recording, double fewestBytesEach) {
        static const std::regex number("(.*)%(?:0([0-9]))?d([^/]*)");
        std::smatch parts;
        if (!std::regex_match(recording.path, parts, number)) {
            throw UsageError("{0}: each frame needs a number, as in frame-%04d{1}", recording.path,
                             extensionOf(recording.path));
        }
        before_ = parts[1];
        digits_ = parts[2].matched ? std::stoi(parts[2]) : 1;
        after_ = parts[3];
        constexpr double diskBlock = 4096;
        StagedFile(nameOf(0)).requireSpace(
            std::max(fewestBytesEach, diskBlock) * static_cast<double>(recording.frames),
            fewerFrames);
    }

    std::string next() { return nameOf(count_++); }

private:
    std::string nameOf(std::uint64_t frame) const {
        return fmt::format("{}{:0{}}{}", before_, frame, digits_, after_);
    }

    std::string before_;
    std::string after_;
    int digits_ = 1;
    std::uint64_t count_ = 0;
};

/// A PNG for each frame.
class PngSink final : public FrameSink {
public:
    PngSink(std::function<std::string()> nextName, FrameFormat format)
        : nextName_(std::move(nextName)), format_(std::move(format)) {}

    void add(std::span<const std::uint8_t> pixels) override {
        savePng(nextName_(), format_, pixels);
    }
    void finish() override {}

private:
    std::function<std::string()> nextName_;
    FrameFormat format_;
};

class PictureRecorder final : public Recorder {
public:
    using SinkOpener = std::function<std::unique_ptr<FrameSink>(const FrameFormat&)>;

    PictureRecorder(const Recording& recording, const Rect& bounds, const SinkOpener& openSink)
        : maker_(bounds, recording.style),
          sink_(openSink({maker_.size(), maker_.palette(), recording.framesPerSecond})) {
        // An encoder keeps a few frames, and some of them as wider pixels.
        constexpr double bytesPerPixel = 8;
        requireMemory(maker_.size().area() * bytesPerPixel,
                      "at this --scale, a picture of " + toString(maker_.size()));
    }

    void capture(const Engine& engine) override {
        maker_.draw(engine, pixels_);
        sink_->add(pixels_);
    }
    void finish() override { sink_->finish(); }

private:
    PictureMaker maker_;
    std::unique_ptr<FrameSink> sink_;
    std::vector<std::uint8_t> pixels_;
};

/// NumPy's format, version 1.0: one array of (frames, height, width) bytes.
class NpyRecorder final : public Recorder {
public:
    NpyRecorder(const Recording& recording, const Rect& region)
        : output_(recording.path), region_(region), promised_(recording.frames) {
        output_.file().requireSpace(region.size().area() * static_cast<double>(promised_),
                                    fewerFrames);
        output_.write(header(promised_));
    }

    void capture(const Engine& engine) override {
        std::vector<std::uint8_t> bytes(region_.width);
        forEachBand(region_, [&](const Rect& band) {
            const Board cells = engine.read(band);
            for (Coord y = 0; y < band.height; ++y) {
                cellsToBytes(cells.row(y), bytes);
                output_.write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
            }
        });
        ++captured_;
    }

    void finish() override {
        if (captured_ != promised_) output_.rewriteStart(header(captured_));
        output_.commit();
    }

private:
    /// Always 128 bytes, so that a shorter run can correct it in place.
    std::string header(std::uint64_t frames) const {
        const std::string fields =
            fmt::format("{{'descr': '|u1', 'fortran_order': False, 'shape': ({}, {}, {}), }}",
                        frames, region_.height, region_.width);
        return std::string("\x93NUMPY\x01\x00\x76\x00", 10).append(fmt::format("{:117}\n", fields));
    }

    FileOutput output_;
    Rect region_;
    std::uint64_t promised_;
    std::uint64_t captured_ = 0;
};

/// Part of an engine's board, in its place.
class RegionCells final : public CellSource {
public:
    RegionCells(const Engine& engine, const Rect& region) : engine_(engine), region_(region) {}

    void visit(const SpanVisitor& visitor) const override { engine_.visit(region_, visitor); }

private:
    const Engine& engine_;
    Rect region_;
};

class PbmRecorder final : public Recorder {
public:
    PbmRecorder(const Recording& recording, const Rect& region)
        : names_(recording, region.size().area() / 8), region_(region) {}

    void capture(const Engine& engine) override {
        const World& world = engine.world();
        Pattern frame;
        frame.bounds = {region_.size(), region_ == world.bounds ? world.edges : Edges::dead};
        frame.cells = moved(std::make_shared<RegionCells>(engine, region_),
                            frame.bounds->rect().origin() - region_.origin());
        frame.rule = world.rule;
        frame.generation = engine.generation();
        savePattern(frame, names_.next());
    }
    void finish() override {}

private:
    NumberedNames names_;
    Rect region_;
};

}  // namespace

std::unique_ptr<Recorder> openRecorder(const Recording& recording, const Rect& bounds) {
    const std::string extension = extensionOf(recording.path);
    const PictureStyle& style = recording.style;
    if (extension == ".npy" || extension == ".pbm") {
        if (style.scale.value_or(1) != 1 || style.grid || style.caption ||
            style.theme.name != themes[0].name) {
            throw UsageError(
                "{} holds the cells themselves, so --scale, --theme, --grid and --caption do not "
                "apply",
                extension);
        }
        const Rect region = style.region.value_or(bounds);
        if (extension == ".pbm") return std::make_unique<PbmRecorder>(recording, region);
        return std::make_unique<NpyRecorder>(recording, region);
    }
    if (extension == ".gif") {
        return std::make_unique<PictureRecorder>(recording, bounds, [&](const FrameFormat& format) {
            return openGif(recording.path, format, recording.frames);
        });
    }
    if (extension == ".mp4" || extension == ".webm") {
        return std::make_unique<PictureRecorder>(recording, bounds, [&](const FrameFormat& format) {
            return openVideo(recording.path, format);
        });
    }
    if (extension != ".png") {
        throw UsageError("{}: the extension must be one of .gif .mp4 .webm .npy .png .pbm",
                         recording.path);
    }
    // Plain numbered files are data, a pixel a cell, unless they are to be decorated.
    Recording asData = recording;
    if (!style.scale && !style.grid && !style.caption) asData.style.scale = 1;
    return std::make_unique<PictureRecorder>(asData, bounds, [&](const FrameFormat& format) {
        return std::make_unique<PngSink>(
            [names = NumberedNames(recording, 0)]() mutable { return names.next(); }, format);
    });
}

std::unique_ptr<Recorder> openStill(const std::string& path, const PictureStyle& style,
                                    const Rect& bounds) {
    if (extensionOf(path) != ".png")
        throw UsageError("{}: a picture's name must end in .png", path);
    checkSavable(path, std::nullopt);
    Recording still;
    still.style = style;
    return std::make_unique<PictureRecorder>(still, bounds, [&](const FrameFormat& format) {
        return std::make_unique<PngSink>([path] { return path; }, format);
    });
}

}  // namespace teralife
