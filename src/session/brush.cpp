#include "session/brush.hpp"

#include <cmath>

#include "core/soup.hpp"

namespace teralife {
namespace {

constexpr double sprayDensity = 0.35;
constexpr Coord patchRows = 128;

/// Each row of a disc, as a rectangle within the disc's square.
std::vector<Rect> discRows(Coord diameter) {
    std::vector<Rect> rows;
    const double radius = static_cast<double>(diameter) / 2;
    for (Coord y = 0; y < diameter; ++y) {
        const double fromCentre = static_cast<double>(y) + 0.5 - radius;
        const Coord inset =
            std::llround(radius - std::sqrt(radius * radius - fromCentre * fromCentre));
        rows.push_back({inset, y, diameter - 2 * inset, 1});
    }
    return rows;
}

}  // namespace

void forEachStrokePatch(Point from, Point to, const Brush& brush, const Rect& bounds,
                        const std::function<void(Point, const Board&)>& visitor) {
    const Rect reach = brush.boxAt(from).united(brush.boxAt(to)).clipped(bounds);
    if (reach.empty()) return;

    // The stroke is convex, so each of its rows is one run: the union of every dab's part of it.
    std::vector<Rect> runs(reach.height);
    const std::vector<Rect> disc = discRows(brush.diameter);
    const Point way = to - from;
    const Coord length = std::max(std::abs(way.x), std::abs(way.y));
    // Dabs this far apart leave scallops less than half a cell deep.
    const Coord dabs = ceilDiv(length, std::llround(std::sqrt(brush.diameter)));
    for (Coord dab = 0; dab <= dabs; ++dab) {
        const double share = dabs == 0 ? 0 : static_cast<double>(dab) / static_cast<double>(dabs);
        const Point along{std::llround(static_cast<double>(way.x) * share),
                          std::llround(static_cast<double>(way.y) * share)};
        for (const Rect& row : disc) {
            const Rect run = row.moved(brush.boxAt(from + along).origin()).clipped(reach);
            if (!run.empty()) runs[run.y - reach.y] = runs[run.y - reach.y].united(run);
        }
    }

    for (Coord first = 0; first < reach.height; first += patchRows) {
        const auto band = std::span(runs).subspan(first, std::min(patchRows, reach.height - first));
        Rect area;
        for (const Rect& run : band) area = area.united(run);
        if (area.empty()) continue;
        Board cells(area.size());
        for (const Rect& run : band) {
            if (!run.empty()) setRun(cells.row(run.y - area.y), run.x - area.x, run.width);
        }
        if (brush.sprays) {
            cells.blit(Soup{brush.seed, 1 - sprayDensity}.cells(area.moved(-bounds.origin())), {},
                       Blend::erase);
        }
        visitor(area.origin(), cells);
    }
}

}  // namespace teralife
