#pragma once

#include "gl/program.hpp"
#include "render/camera.hpp"
#include "render/density_feed.hpp"
#include "render/theme.hpp"

namespace teralife {

/// Draws a board into the window's framebuffer.
class BoardRenderer {
public:
    BoardRenderer();

    /// The camera's viewport has its bottom-left corner at framebuffer pixel `corner`.
    void draw(DensityFeed& feed, const Camera& camera, const Rect& bounds, const Theme& theme,
              bool gridLines, Point corner = {});

private:
    gl::Canvas canvas_;
    gl::Program magnifying_;
    gl::Program reducing_;
};

}  // namespace teralife
