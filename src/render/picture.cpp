#include "render/picture.hpp"

#include <cmath>

#include "core/error.hpp"
#include "core/text.hpp"
#include "render/caption.hpp"

namespace teralife {
namespace {

struct Tone {
#include "shared/tone.glsl"
};

/// With the dead colour and a transparent one, they fill four bits.
constexpr int shades = 14;
constexpr std::uint8_t gridInk = 2;
constexpr Coord fewestPixelsForGrid = 3;

double comfortableScale(Size cells, bool grid) {
    constexpr double wantedSide = 720;
    constexpr double largestSide = 1280;
    constexpr double largestCell = 32;
    const auto side = static_cast<double>(std::max(cells.width, cells.height));
    const double scale = side <= largestSide
                             ? std::clamp(std::floor(wantedSide / side), 1.0, largestCell)
                             : std::exp2(std::floor(std::log2(largestSide / side)));
    return std::max(scale, grid && scale >= 1 ? fewestPixelsForGrid : 1.0 / SampleGrid::maxBlock);
}

}  // namespace

Rect frameAround(const Rect& box) {
    constexpr Coord narrowestMargin = 4;
    const Coord side = std::max(box.width, box.height);
    const Rect roomy =
        (box.empty() ? Rect{0, 0, 1, 1} : box).grown(std::max(narrowestMargin, side / 64));
    // On HashLife's own grid, a reduced pixel is one of its squares.
    const auto block = static_cast<Coord>(std::bit_ceil(static_cast<std::uint64_t>(side / 512)));
    const Point grid = wholePlane.origin();
    return roomy.moved(-grid)
        .inBlocks({block, block})
        .scaled({block, block})
        .moved(grid)
        .clipped(wholePlane);
}

PictureMaker::PictureMaker(const Rect& bounds, const PictureStyle& style)
    : grid_{style.region.value_or(bounds)}, gridLines_(style.grid) {
    const double scale = style.scale.value_or(comfortableScale(grid_.region.size(), style.grid));
    constexpr double largestScale = 4096;
    const double whole = scale >= 1 ? std::round(scale) : std::exp2(std::round(std::log2(scale)));
    if (!(scale > 0) || std::abs(whole / scale - 1) > 0.01 || whole > largestScale ||
        whole * SampleGrid::maxBlock < 1) {
        throw UsageError("--scale must be a whole number up to {}, or 1/2, 1/4, 1/8...",
                         largestScale);
    }
    (whole >= 1 ? cellPixels_ : grid_.block) = std::llround(whole >= 1 ? whole : 1 / whole);
    if (gridLines_ && cellPixels_ < fewestPixelsForGrid) {
        throw UsageError("--grid needs a --scale of {} or more", fewestPixelsForGrid);
    }

    const Theme& theme = style.theme;
    ink_ = grid_.block == 1 ? 1 : shades;
    for (int shade = 0; shade <= ink_; ++shade) {
        Theme::Colour& colour = palette_.emplace_back();
        for (std::size_t i = 0; i < colour.size(); ++i) {
            colour[i] = static_cast<std::uint8_t>(theme.dead[i] +
                                                  (theme.alive[i] - theme.dead[i]) * shade / ink_);
        }
    }
    if (gridLines_) palette_.push_back(theme.grid);

    // Grid lines take each cell's first row and column of pixels, and one more closes the last.
    const Size samples = grid_.samples();
    const Coord closing = gridLines_ ? 1 : 0;
    size_ = boardPixels_ = {samples.width * cellPixels_ + closing,
                            samples.height * cellPixels_ + closing};
    if (style.caption) {
        captionScale_ = std::max<Coord>(1, size_.width / (captionSize.width * 6 / 5));
        size_.width = std::max(size_.width, captionSize.width);
        size_.height += captionSize.height * captionScale_;
    }
}

void PictureMaker::draw(const Engine& engine, std::vector<std::uint8_t>& pixels) const {
    pixels.assign(size_.width * size_.height, 0);
    if (grid_.block == 1) {
        drawCells(engine, pixels.data());
    } else {
        drawDensity(engine, pixels.data());
    }
    if (captionScale_ == 0) return;
    const auto paint = [&](const Rect& dots) {
        const Rect area = dots.scaled({captionScale_, captionScale_})
                              .moved({0, boardPixels_.height})
                              .clipped(Rect::at({}, size_));
        for (Coord y = area.y; y < area.bottom(); ++y) {
            std::fill_n(&pixels[y * size_.width + area.x], area.width, ink_);
        }
    };
    std::fill_n(&pixels[boardPixels_.height * size_.width], size_.width, ink_);
    drawCaption(engine.generation(), engine.population(), paint);
}

void PictureMaker::drawCells(const Engine& engine, std::uint8_t* pixels) const {
    const Board board = engine.read(grid_.region);
    std::vector<std::uint8_t> cells(board.width());
    for (Coord y = 0; y < board.height(); ++y) {
        std::uint8_t* const first = pixels + y * cellPixels_ * size_.width;
        if (cellPixels_ == 1) {
            cellsToBytes(board.row(y), {first, cells.size()});
            continue;
        }
        cellsToBytes(board.row(y), cells);
        for (Coord x = 0; x < board.width(); ++x)
            std::fill_n(first + x * cellPixels_, cellPixels_, cells[x]);
        for (Coord x = 0; gridLines_ && x < boardPixels_.width; x += cellPixels_)
            first[x] = gridInk;
        for (Coord copy = 1; copy < cellPixels_; ++copy) {
            std::copy_n(first, boardPixels_.width, first + copy * size_.width);
        }
    }
    for (Coord y = 0; gridLines_ && y < boardPixels_.height; y += cellPixels_) {
        std::fill_n(pixels + y * size_.width, boardPixels_.width, gridInk);
    }
}

void PictureMaker::drawDensity(const Engine& engine, std::uint8_t* pixels) const {
    std::array<std::uint8_t, 256> shadeOf{};
    for (std::size_t level = 0; level < shadeOf.size(); ++level) {
        const float tone = Tone().toneOf(static_cast<float>(level) / 255);
        shadeOf[level] = static_cast<std::uint8_t>(std::lround(tone * shades));
    }
    const DensityLevels levels = engine.density(grid_);
    for (Coord y = 0; y < boardPixels_.height; ++y) {
        for (Coord x = 0; x < boardPixels_.width; ++x) {
            pixels[y * size_.width + x] = shadeOf[levels[y * boardPixels_.width + x]];
        }
    }
}

}  // namespace teralife
