#include "render/board_renderer.hpp"

#include <cmath>
#include <glm/common.hpp>

namespace teralife {
namespace {

glm::vec3 toColour(const Theme::Colour& colour) {
    return glm::vec3(colour[0], colour[1], colour[2]) / 255.0F;
}

/// The pixels whose centres are on these cells, at least one a side, and cut off just outside the
/// view.
Rect pixelsOf(const Rect& cells, const Camera& camera) {
    const auto corner = [&](Point cell) {
        const glm::dvec2 pixel =
            glm::clamp(camera.pixelOf(cell), glm::dvec2(-4), camera.viewport() + 4.0);
        return Point{std::llround(std::ceil(pixel.x - 0.5)),
                     std::llround(std::ceil(pixel.y - 0.5))};
    };
    const Point first = corner(cells.origin());
    const Point extent = corner({cells.right(), cells.bottom()}) - first;
    return Rect::at(first, {std::max<Coord>(extent.x, 1), std::max<Coord>(extent.y, 1)});
}

}  // namespace

BoardRenderer::BoardRenderer()
    : magnifying_(gl::Stage::fragment, "view/board.glsl"),
      reducing_(gl::Stage::fragment, "view/board.glsl", "#define REDUCE\n") {}

void BoardRenderer::draw(DensityFeed& feed, const Camera& camera, const Rect& bounds,
                         const Theme& theme, bool gridLines, Point corner) {
    feed.receive(canvas_);
    const Rect view{0, 0, std::llround(camera.viewport().x), std::llround(camera.viewport().y)};
    const auto inFramebuffer = [&](const Rect& pixels) {
        const Rect inside = pixels.clipped(view);
        return Rect{inside.x, view.height - inside.bottom(), inside.width, inside.height}.moved(
            corner);
    };
    const Rect board = pixelsOf(bounds, camera);
    gl::fillRect(inFramebuffer(view), toColour(theme.outside));
    gl::fillRect(inFramebuffer(board.grown(1)), toColour(theme.edge));
    gl::fillRect(inFramebuffer(board), toColour(theme.dead));

    const SampleGrid& grid = feed.grid();
    if (grid.region.empty()) return;
    // Relative to the samples, positions are small enough for floats.
    const double samplePixels = camera.scale() * static_cast<double>(grid.block);
    const glm::dvec2 topLeft = -camera.pixelOf(grid.region.origin()) / samplePixels;
    // Lines fade in as cells grow, instead of appearing all at once.
    const double lineStrength =
        gridLines && grid.block == 1 ? std::clamp((samplePixels - 4) / 6, 0.0, 1.0) : 0;
    (camera.scale() >= 1 ? magnifying_ : reducing_)
        .use()
        .set("levels", feed.levels())
        .set("sampleCount", grid.samples())
        .set("topLeftPixel", glm::vec2(corner.x, corner.y + view.height))
        .set("topLeftSample", glm::vec2(topLeft))
        .set("samplesPerPixel", static_cast<float>(1 / samplePixels))
        .set("deadColour", toColour(theme.dead))
        .set("aliveColour", toColour(theme.alive))
        .set("lineColour", glm::mix(toColour(theme.dead), toColour(theme.grid),
                                    static_cast<float>(lineStrength)));
    canvas_.draw(inFramebuffer(pixelsOf(grid.region, camera).clipped(board)));
}

}  // namespace teralife
