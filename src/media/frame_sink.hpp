// Encoders for pictures of one size and palette. They stream, and know nothing of boards.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "formats/png_writer.hpp"

namespace teralife {

struct FrameFormat {
    Size size;
    std::vector<Rgb> palette;
    double framesPerSecond = 20;
};

class FrameSink {
public:
    virtual ~FrameSink() = default;

    /// A palette index for each pixel, row by row.
    virtual void add(std::span<const std::uint8_t> pixels) = 0;
    /// Puts the file in place. Without this call, any old file stays as it was.
    virtual void finish() = 0;
};

/// These throw at once if the format cannot hold the frames, or the file cannot be written.
std::unique_ptr<FrameSink> openGif(const std::string& path, const FrameFormat& format,
                                   std::uint64_t frames);
/// MP4 or WebM by the extension, through ffmpeg.
std::unique_ptr<FrameSink> openVideo(const std::string& path, const FrameFormat& format);

void savePng(const std::string& path, const FrameFormat& format,
             std::span<const std::uint8_t> pixels);

}  // namespace teralife
