#pragma once

#include "ui/gui.hpp"
#include "ui/pointer.hpp"

namespace teralife::ui {

/// Draws the live cells of `cells` into a rectangle, reduced if they are many.
void drawCells(ImDrawList& list, const Board& cells, ImVec2 low, ImVec2 high, ImU32 colour);

/// What floats over the board: the selection, the ghost, the brush and strokes on their way.
void drawOverlays(const Gui& gui, const Workspace& workspace, Pointer& pointer);

}  // namespace teralife::ui
