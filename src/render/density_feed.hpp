#pragma once

#include <mutex>
#include <variant>
#include <vector>

#include "core/engine.hpp"
#include "gl/objects.hpp"

namespace teralife {

/// Carries a reduced picture of the board from the simulation's thread to the window's.
///
/// Only what changed is reduced, and it travels as a patch that changes owner, so neither thread
/// ever waits for the other's OpenGL work. A GPU engine's patch is a texture, and never leaves the
/// card; any other engine's is bytes.
class DensityFeed {
public:
    // On the window's thread:

    /// Returns whether this is a different grid, for which the simulation must be woken.
    bool want(const SampleGrid& grid);
    /// Applies the patches that have arrived.
    void receive(const gl::Canvas& canvas);
    /// What `levels` shows. Its region is empty until the first patch.
    const SampleGrid& grid() const { return shownGrid_; }
    const gl::Texture& levels() const { return levels_; }

    // On the simulation's thread, whose context shares objects with the window's:

    void capture(const Engine& engine, const Rect& changed);

private:
    struct Patch {
        SampleGrid grid;
        Rect samples;
        std::variant<DensityLevels, gl::Texture> levels;
    };

    std::mutex mutex_;
    SampleGrid wanted_;
    std::vector<Patch> patches_;

    SampleGrid capturedGrid_;
    SampleGrid shownGrid_;
    gl::Texture levels_;
};

}  // namespace teralife
