#pragma once

#include <optional>
#include <vector>

#include "core/engine.hpp"
#include "render/theme.hpp"

namespace teralife {

struct PictureStyle {
    std::optional<Rect> region;  ///< The whole board if not set.
    /// Pixels a cell: a whole number, or 1/2, 1/4, 1/8... If not set, one that gives a picture of
    /// a comfortable size.
    std::optional<double> scale;
    Theme theme = themes[0];
    bool grid = false;
    bool caption = false;
};

/// What a picture of the plane shows of cells in `box`: those and a margin.
Rect frameAround(const Rect& box);

/// Draws a board as paletted pixels, with no display. A reduced picture is reduced by the engine,
/// so no more than the picture leaves the GPU.
class PictureMaker {
public:
    /// Throws a UsageError if the style cannot be drawn.
    PictureMaker(const Rect& bounds, const PictureStyle& style);

    Size size() const { return size_; }
    /// The first is the dead cells' colour. A plain picture has only two.
    const std::vector<Theme::Colour>& palette() const { return palette_; }

    /// An index into the palette for each pixel, row by row.
    void draw(const Engine& engine, std::vector<std::uint8_t>& pixels) const;

private:
    void drawCells(const Engine& engine, std::uint8_t* pixels) const;
    void drawDensity(const Engine& engine, std::uint8_t* pixels) const;

    SampleGrid grid_;
    Coord cellPixels_ = 1;
    bool gridLines_;
    Size boardPixels_;
    Coord captionScale_ = 0;  ///< 0 without a caption.
    Size size_;
    std::vector<Theme::Colour> palette_;
    std::uint8_t ink_ = 1;
};

}  // namespace teralife
