#include "ui/overlays.hpp"

#include <bit>
#include <cmath>

namespace teralife::ui {

void drawCells(ImDrawList& list, const Board& cells, ImVec2 low, ImVec2 high, ImU32 colour) {
    constexpr Coord mostSamples = 256;
    const Coord side = std::max(cells.width(), cells.height());
    const auto block =
        static_cast<Coord>(std::bit_ceil(static_cast<std::uint64_t>(ceilDiv(side, mostSamples))));
    const SampleGrid grid{Rect::at({}, cells.size()), std::min(block, SampleGrid::maxNarrowBlock)};
    DensityCounter counter(grid);
    counter.add(0, cells);
    const DensityLevels levels = counter.levels();

    const auto [width, height] = grid.samples();
    const auto place = [&](Coord x, Coord y) {
        const auto share = [&](Coord sample, Coord length) {
            return std::min(static_cast<float>(sample * grid.block) / static_cast<float>(length),
                            1.0F);
        };
        return ImVec2(std::lerp(low.x, high.x, share(x, cells.width())),
                      std::lerp(low.y, high.y, share(y, cells.height())));
    };
    for (Coord y = 0; y < height; ++y) {
        for (Coord x = 0; x < width; ++x) {
            const Coord first = x;
            while (x < width && levels[y * width + x] != 0) ++x;
            if (x > first) list.AddRectFilled(place(first, y), place(x, y + 1), colour);
        }
    }
}

void drawOverlays(const Gui& gui, const Workspace& workspace, Pointer& pointer) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const auto lowOf = [&](const Rect& cells) {
        return gui.toScreen(workspace.camera.pixelOf(cells.origin()));
    };
    const auto highOf = [&](const Rect& cells) {
        return lowOf(cells.moved({cells.width, cells.height}));
    };
    const auto middleOf = [&](const Rect& cells) {
        return ImVec2((lowOf(cells).x + highOf(cells).x) / 2,
                      (lowOf(cells).y + highOf(cells).y) / 2);
    };
    const auto radiusOf = [&](const Rect& cells) { return (highOf(cells).x - lowOf(cells).x) / 2; };

    list.PushClipRect(lowOf(workspace.bounds()), highOf(workspace.bounds()), true);
    for (const auto& [from, to, brush, command] : pointer.unshownSegments()) {
        const auto [red, green, blue] =
            brush.erases ? workspace.theme().dead : workspace.theme().alive;
        const ImU32 colour = command == 0 ? withAlpha(accent, 150)
                                          : IM_COL32(red, green, blue, brush.sprays ? 60 : 255);
        const float radius = std::max(radiusOf(brush.boxAt(from)), 0.5F);
        list.AddLine(middleOf(brush.boxAt(from)), middleOf(brush.boxAt(to)), colour, 2 * radius);
        list.AddCircleFilled(middleOf(brush.boxAt(to)), radius, colour);
    }
    list.PopClipRect();

    const float line = std::max(1.0F, em(0.07F));
    if (const Rect& selection = workspace.selection; !selection.empty()) {
        list.AddRectFilled(lowOf(selection), highOf(selection), withAlpha(accent, 45));
        list.AddRect(lowOf(selection), highOf(selection), accent, 0, 0, line);
    }
    if (gui.covers(pointer.pixel()) && !pointer.isDragging()) return;

    if (workspace.ghost) {
        const Rect place = pointer.ghostPlace();
        const ImU32 colour = workspace.bounds().contains(place) ? accent : warning;
        drawCells(list, *workspace.ghost, lowOf(place), highOf(place), withAlpha(colour, 190));
        list.AddRect(lowOf(place), highOf(place), withAlpha(colour, 130), 0, 0, line);
    } else if (workspace.tool != Tool::select && workspace.bounds().contains(pointer.cell())) {
        constexpr Coord smallestRoundBrush = 4;
        constexpr float smallestOutline = 1.5;
        const Rect box = Brush{workspace.settings.brushDiameter}.boxAt(pointer.cell());
        if (radiusOf(box) < smallestOutline) return;
        if (box.width < smallestRoundBrush) {
            list.AddRect(lowOf(box), highOf(box), accent, 0, 0, line);
        } else {
            list.AddCircle(middleOf(box), radiusOf(box), accent, 0, line);
        }
    }
}

}  // namespace teralife::ui
