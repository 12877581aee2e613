#pragma once

#include <glm/vec2.hpp>
#include <optional>

#include "core/density.hpp"

namespace teralife {

/// Maps cells to pixels. Its position is a whole cell and a small offset, so it is exact however
/// far from the origin it looks. Pixels count from the viewport's top-left corner.
class Camera {
public:
    static constexpr double smallestScale = 1.0 / SampleGrid::maxBlock;
    static constexpr double largestScale = 128;

    glm::dvec2 viewport() const { return viewport_; }
    /// Pixels a cell.
    double scale() const { return scale_; }

    Point cellAt(glm::dvec2 pixel) const;
    /// Of the cell's top-left corner.
    glm::dvec2 pixelOf(Point cell) const;
    Rect visibleCells() const { return Rect::spanning(cellAt({0, 0}), cellAt(viewport_)); }

    /// The middle of the view stays where it is.
    void resize(glm::dvec2 viewport) { viewport_ = viewport; }
    /// Shows all of `cells` in the middle `room` pixels, and no larger than `largest`.
    void fit(const Rect& cells, glm::dvec2 room, double largest = largestScale);
    void centreOn(Point cell);
    /// Moves the board by this many pixels.
    void pan(glm::dvec2 pixels);

    /// Starts a smooth zoom that keeps what is under `pixel` in its place. From one pixel a cell up
    /// it ends on a whole number, so that all cells are the same size.
    void zoom(double factor, glm::dvec2 pixel);
    bool isZooming() const { return zoom_.has_value(); }
    /// Lets the zoom go on for this many seconds.
    void animate(double seconds);

    /// The samples that show the visible part of `bounds`: each covers from half a pixel to a whole
    /// one a side, or one cell. They are aligned to the board, so that panning does not change
    /// them.
    SampleGrid samplesFor(const Rect& bounds) const;

private:
    struct Zoom {
        double target;
        glm::dvec2 pixel;
    };

    glm::dvec2 viewport_{1, 1};
    Point cell_;
    glm::dvec2 offset_{0, 0};  ///< From `cell_` to the middle of the view, in cells.
    double scale_ = 1;
    double unroundedScale_ = 1;  ///< So that small turns of the wheel add up.
    std::optional<Zoom> zoom_;
};

}  // namespace teralife
