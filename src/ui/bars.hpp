// The strips along the window's top and bottom, and the notices between them.
#pragma once

#include "ui/actions.hpp"
#include "ui/gui.hpp"
#include "ui/pointer.hpp"

namespace teralife::ui {

/// Of both bars.
inline float barHeight() {
    return ImGui::GetFrameHeight() + em(0.8F);
}

void drawToolbar(Gui& gui, Workspace& workspace, Document& document,
                 const std::vector<Action>& actions);
void drawStatusBar(Gui& gui, const Workspace& workspace, const Pointer& pointer,
                   double framesPerSecond);
/// The task under way, the last message, and any board on offer.
void drawNotices(Gui& gui, Workspace& workspace, Document& document);

}  // namespace teralife::ui
