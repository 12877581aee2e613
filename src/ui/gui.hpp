#pragma once

#include <imgui.h>

#include <deque>
#include <string>

#include "ui/window.hpp"

namespace teralife::ui {

inline constexpr ImU32 accent = IM_COL32(36, 112, 232, 255);
inline constexpr ImU32 warning = IM_COL32(222, 64, 56, 255);

inline ImU32 withAlpha(ImU32 colour, unsigned alpha) {
    return (colour & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}
/// Sizes are in font heights, so that everything scales together.
inline float em(float count = 1) {
    return count * ImGui::GetFontSize();
}
void text(const std::string& words);
void faintText(const std::string& words);
void errorText(const std::string& words);
/// Returns whether Enter was pressed in it.
bool textField(const char* label, std::string& value, const char* hint = "");
void tooltip(const char* words);

/// Dear ImGui: its look, its frames and its share of the input.
class Gui {
public:
    explicit Gui(Window& window);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Events wait their turn, one key or button a frame, so that none is lost however short.
    void forward(const Event& event) { events_.push_back(event); }
    bool hasWaitingEvents() const { return !events_.empty(); }

    void beginFrame(double interfaceScale, bool dark);
    void endFrame();

    /// A window with no decoration that keeps the mouse from the board. A zero side fits the
    /// content. End it with ImGui::End.
    void beginPanel(const char* name, ImVec2 place, ImVec2 size, ImVec2 pivot = {0, 0},
                    ImGuiWindowFlags flags = 0);
    /// As of the last frame. Unlike ImGui's own answer, it is right for a cursor that has just
    /// jumped.
    bool covers(glm::dvec2 pixel) const;
    /// Whether a menu, a dialog or a text field has the keyboard.
    bool wantsKeys() const { return hasPopup_ || ImGui::GetIO().WantTextInput; }
    /// ImGui leaves a menu open on Esc. After `escape`, the next frame's closePopupOnEscape closes
    /// it.
    void escape() { escaped_ = true; }
    void closePopupOnEscape() const {
        if (escaped_) ImGui::CloseCurrentPopup();
    }

    /// Between framebuffer pixels and ImGui's coordinates.
    ImVec2 toScreen(glm::dvec2 pixel) const;
    glm::dvec2 toPixels(ImVec2 place) const {
        return glm::dvec2(place.x, place.y) * window_.pixelRatio();
    }

private:
    void restyle(double pixelScale, bool dark);
    void deliverEvents();

    Window& window_;
    std::deque<Event> events_;
    std::vector<std::pair<glm::dvec2, glm::dvec2>> panels_;
    bool hasPopup_ = false;
    bool escaped_ = false;
    double pixelScale_ = 0;
    bool dark_ = false;
};

}  // namespace teralife::ui
