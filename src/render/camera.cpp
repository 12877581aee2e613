#include "render/camera.hpp"

#include <bit>
#include <cmath>
#include <glm/common.hpp>

namespace teralife {
namespace {

glm::dvec2 toVector(Point point) {
    return {static_cast<double>(point.x), static_cast<double>(point.y)};
}

Point floorOf(glm::dvec2 vector) {
    return {std::llround(std::floor(vector.x)), std::llround(std::floor(vector.y))};
}

}  // namespace

Point Camera::cellAt(glm::dvec2 pixel) const {
    // A pixel shows the cell under its centre.
    return cell_ +
           floorOf(offset_ + (glm::floor(pixel) + 0.5 - glm::floor(viewport_ / 2.0)) / scale_);
}

glm::dvec2 Camera::pixelOf(Point cell) const {
    return (toVector(cell - cell_) - offset_) * scale_ + glm::floor(viewport_ / 2.0);
}

void Camera::fit(const Rect& cells, glm::dvec2 room, double largest) {
    const glm::dvec2 extent = toVector({cells.width, cells.height});
    const double exact =
        std::clamp(std::min(room.x / extent.x, room.y / extent.y), smallestScale, largest);
    unroundedScale_ = scale_ = exact >= 1 ? std::floor(exact) : exact;
    zoom_.reset();
    cell_ = cells.origin();
    // Whole pixels, so that cells' edges fall between pixels.
    offset_ = glm::floor(extent * scale_ / 2.0) / scale_;
}

void Camera::centreOn(Point cell) {
    cell_ = cell;
    offset_ = {0, 0};
}

void Camera::pan(glm::dvec2 pixels) {
    offset_ -= pixels / scale_;
    const Point whole = floorOf(offset_);
    cell_ = {std::clamp(cell_.x + whole.x, -maxCoord, maxCoord),
             std::clamp(cell_.y + whole.y, -maxCoord, maxCoord)};
    offset_ -= toVector(whole);
}

void Camera::zoom(double factor, glm::dvec2 pixel) {
    unroundedScale_ = std::clamp(unroundedScale_ * factor, smallestScale, largestScale);
    // Rounding a little upwards makes the first step from 1 a visible one.
    zoom_ = {unroundedScale_ > 0.9 ? std::round(unroundedScale_ + 0.1) : unroundedScale_, pixel};
}

void Camera::animate(double seconds) {
    constexpr double halfLife = 0.025;
    constexpr double closeEnough = 0.01;
    if (!zoom_) return;
    const double remaining = std::log(scale_ / zoom_->target) * std::exp2(-seconds / halfLife);
    const bool arrives = std::abs(remaining) < closeEnough;
    const glm::dvec2 fromMiddle = glm::floor(zoom_->pixel) + 0.5 - glm::floor(viewport_ / 2.0);
    pan(-fromMiddle);
    scale_ = arrives ? zoom_->target : zoom_->target * std::exp(remaining);
    pan(fromMiddle);
    if (!arrives) return;
    zoom_.reset();
    if (scale_ >= 1) offset_ = glm::round(offset_ * scale_) / scale_;
}

SampleGrid Camera::samplesFor(const Rect& bounds) const {
    // Some slack, so that a small pan needs no new samples.
    constexpr Coord alignment = 64;
    const auto block =
        static_cast<Coord>(std::bit_floor(static_cast<std::uint64_t>(std::max(1.0, 1 / scale_))));
    const Size chunk{block * alignment, block * alignment};
    const Rect visible = visibleCells().grown(block).clipped(bounds).moved(-bounds.origin());
    return {visible.inBlocks(chunk).scaled(chunk).moved(bounds.origin()).clipped(bounds), block};
}

}  // namespace teralife
