#include "ui/pointer.hpp"

#include <random>

namespace teralife::ui {

Rect Pointer::ghostPlace() const {
    return workspace_.ghost ? Rect::centred(workspace_.ghost->size()).moved(cell()) : Rect{};
}

void Pointer::move(glm::dvec2 pixel) {
    const glm::dvec2 before = std::exchange(pixel_, pixel);
    if (drag_ == Drag::panning) workspace_.pan(pixel - before);
    if (drag_ == Drag::painting && cell() != anchor_) paint(std::exchange(anchor_, cell()), cell());
    if (drag_ == Drag::selecting)
        workspace_.selection = Rect::spanning(anchor_, cell()).clipped(workspace_.bounds());
}

void Pointer::press(int button, int modifiers) {
    if (isDragging()) return;
    // A zoom still under way would slide the board from under the stroke.
    workspace_.camera.animate(1);
    button_ = button;
    anchor_ = cell();
    const bool left = button == GLFW_MOUSE_BUTTON_LEFT;
    const bool shift = (modifiers & GLFW_MOD_SHIFT) != 0;
    if (button == GLFW_MOUSE_BUTTON_MIDDLE || (left && (modifiers & GLFW_MOD_CONTROL) != 0)) {
        drag_ = Drag::panning;
    } else if (workspace_.ghost) {
        if (left) return workspace_.placeGhost(ghostPlace(), shift);
        workspace_.ghost.reset();
    } else if (left && (shift || workspace_.tool == Tool::select)) {
        drag_ = Drag::selecting;
        workspace_.selection = {};
    } else if (left || button == GLFW_MOUSE_BUTTON_RIGHT) {
        beginStroke(!left || workspace_.tool == Tool::erase);
    }
}

void Pointer::beginStroke(bool erases) {
    brush_ = {workspace_.settings.brushDiameter, erases, workspace_.tool == Tool::spray && !erases,
              std::random_device()()};
    workspace_.link.simulation().post(
        [hold = !workspace_.settings.runWhilePainting](Stage& stage) { stage.held = hold; });
    drag_ = workspace_.tool == Tool::line ? Drag::line : Drag::painting;
    if (drag_ == Drag::painting) paint(anchor_, anchor_);
}

void Pointer::paint(Point from, Point to) {
    const std::uint64_t command = workspace_.edit(
        [from, to, brush = brush_](Session& session) { session.stroke(from, to, brush); });
    sent_.push_back({from, to, brush_, command});
}

void Pointer::release(int button) {
    if (button != button_) return;
    const Drag ended = std::exchange(drag_, Drag::none);
    if (ended == Drag::line) paint(anchor_, cell());
    if (ended != Drag::line && ended != Drag::painting) return;
    workspace_.link.simulation().post([](Stage& stage) {
        stage.session->endStroke();
        stage.held = false;
    });
}

std::vector<Pointer::Segment> Pointer::unshownSegments() {
    while (!sent_.empty() && sent_.front().command <= workspace_.status().commandsDone)
        sent_.pop_front();
    std::vector<Segment> segments(sent_.begin(), sent_.end());
    if (drag_ == Drag::line) segments.push_back({anchor_, cell(), brush_});
    return segments;
}

}  // namespace teralife::ui
