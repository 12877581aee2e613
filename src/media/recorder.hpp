#pragma once

#include <memory>
#include <string>

#include "core/engine.hpp"
#include "render/picture.hpp"

namespace teralife {

struct Recording {
    std::string path;  ///< Its extension chooses the format; docs/recording.md lists them.
    std::uint64_t frames = 1;
    double framesPerSecond = 20;
    PictureStyle style;
};

/// Keeps a board's state each time it is asked to. Its memory does not grow with the frames.
class Recorder {
public:
    virtual ~Recorder() = default;

    virtual void capture(const Engine& engine) = 0;
    /// Completes the file, with however many frames it has. Without this call, any old file stays.
    virtual void finish() = 0;
};

/// Throws at once for a request that is beyond the format, the memory or the disk.
std::unique_ptr<Recorder> openRecorder(const Recording& recording, const Rect& bounds);
/// A recorder whose one frame becomes the PNG at `path`.
std::unique_ptr<Recorder> openStill(const std::string& path, const PictureStyle& style,
                                    const Rect& bounds);

}  // namespace teralife
