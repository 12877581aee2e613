#include "ui/gui.hpp"

#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "interface_font.h"

namespace teralife::ui {
namespace {

constexpr float fontPixels = 15;

void setColours(ImGuiStyle& style, bool dark) {
    dark ? ImGui::StyleColorsDark(&style) : ImGui::StyleColorsLight(&style);
    const auto set = [&](ImU32 inLight, ImU32 inDark, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImColor(dark ? inDark : inLight);
    };
    set(IM_COL32(28, 32, 40, 255), IM_COL32(228, 232, 238, 255), {ImGuiCol_Text});
    set(IM_COL32(104, 112, 124, 255), IM_COL32(142, 150, 162, 255), {ImGuiCol_TextDisabled});
    set(IM_COL32(244, 245, 247, 255), IM_COL32(26, 29, 35, 255),
        {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_MenuBarBg, ImGuiCol_ScrollbarBg});
    set(IM_COL32(198, 203, 211, 255), IM_COL32(58, 63, 73, 255),
        {ImGuiCol_Border, ImGuiCol_Separator});
    set(IM_COL32(226, 229, 234, 255), IM_COL32(45, 50, 59, 255),
        {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_TitleBg,
         ImGuiCol_TitleBgActive});
    set(IM_COL32(206, 220, 242, 255), IM_COL32(54, 70, 98, 255),
        {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
         ImGuiCol_ButtonActive, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive});
    set(accent, accent, {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram});
    set(withAlpha(accent, 130), withAlpha(accent, 200),
        {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    set(IM_COL32(0, 0, 0, 70), IM_COL32(0, 0, 0, 130), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

void text(const std::string& words) {
    ImGui::TextUnformatted(words.c_str());
}

void faintText(const std::string& words) {
    ImGui::TextDisabled("%s", words.c_str());
}

void errorText(const std::string& words) {
    ImGui::PushStyleColor(ImGuiCol_Text, warning);
    ImGui::TextWrapped("%s", words.c_str());
    ImGui::PopStyleColor();
}

bool textField(const char* label, std::string& value, const char* hint) {
    constexpr std::size_t capacity = 4096;
    std::string buffer = value;
    buffer.resize(capacity);
    const bool entered = ImGui::InputTextWithHint(
        label, hint, buffer.data(), capacity,
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    value = buffer.substr(0, buffer.find('\0'));
    return entered;
}

void tooltip(const char* words) {
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) ImGui::SetTooltip("%s", words);
}

Gui::Gui(Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    // A blinking cursor would need frames while nothing happens.
    ImGui::GetIO().ConfigInputTextCursorBlink = false;
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), false);
#if IMGUI_VERSION_NUM < 18700
    // The back end polls the cursor: this one only if told that it has entered, and later ones if
    // not.
    ImGui_ImplGlfw_CursorEnterCallback(window.handle(), GLFW_TRUE);
#else
    // deliverEvents spreads input over frames. A second queue would stall when frames stop.
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
#endif
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::restyle(double pixelScale, bool dark) {
    ImGuiStyle style;
    style.WindowPadding = {10, 10};
    style.FramePadding = {8, 5};
    style.ItemSpacing = {7, 7};
    style.ScrollbarSize = 11;
    style.FrameRounding = style.GrabRounding = 4;
    style.WindowRounding = style.PopupRounding = 6;
    style.ScaleAllSizes(static_cast<float>(pixelScale / window_.pixelRatio()));
    setColours(style, dark);
    ImGui::GetStyle() = style;
    dark_ = dark;
    if (std::exchange(pixelScale_, pixelScale) == pixelScale) return;

    // The font is made at its size in pixels, and shrunk to screen coordinates.
    ImGuiIO& io = ImGui::GetIO();
    io.FontGlobalScale = static_cast<float>(1 / window_.pixelRatio());
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
    io.Fonts->Clear();
    ImFontConfig font;
    font.FontDataOwnedByAtlas = false;
    static constexpr std::array<ImWchar, 5> latinGreekCyrillic{0x20, 0x24F, 0x370, 0x52F, 0};
    io.Fonts->AddFontFromMemoryTTF(const_cast<unsigned char*>(interfaceFont), sizeof interfaceFont,
                                   std::round(fontPixels * static_cast<float>(pixelScale)), &font,
                                   latinGreekCyrillic.data());
    ImGui_ImplOpenGL3_CreateDeviceObjects();
}

void Gui::deliverEvents() {
    GLFWwindow* const handle = window_.handle();
    bool typed = false;
    while (!events_.empty()) {
        const Event event = events_.front();
        const auto* key = std::get_if<KeyChanged>(&event);
        // A printable key changes nothing itself, so typing goes through at any speed.
        const bool isCommandKey =
            key != nullptr && (key->key >= GLFW_KEY_ESCAPE || key->hasControl());
        if (isCommandKey && typed) return;
        events_.pop_front();
        if (key != nullptr)
            ImGui_ImplGlfw_KeyCallback(handle, key->key, key->scancode, key->action,
                                       key->modifiers);
        if (const auto* character = std::get_if<Typed>(&event)) {
            ImGui_ImplGlfw_CharCallback(handle, character->character);
            typed = true;
        }
        if (const auto* scroll = std::get_if<Scrolled>(&event))
            ImGui_ImplGlfw_ScrollCallback(handle, scroll->amount.x, scroll->amount.y);
        if (const auto* button = std::get_if<ButtonChanged>(&event)) {
            return ImGui_ImplGlfw_MouseButtonCallback(handle, button->button,
                                                      button->pressed ? GLFW_PRESS : GLFW_RELEASE,
                                                      button->modifiers);
        }
        if (isCommandKey) return;
    }
}

void Gui::beginFrame(double interfaceScale, bool dark) {
    const double pixelScale = interfaceScale * window_.contentScale();
    if (pixelScale != pixelScale_ || dark != dark_) restyle(pixelScale, dark);
    deliverEvents();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    panels_.clear();
}

void Gui::endFrame() {
    hasPopup_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    escaped_ = false;
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Gui::beginPanel(const char* name, ImVec2 place, ImVec2 size, ImVec2 pivot,
                     ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(place, ImGuiCond_Always, pivot);
    ImGui::SetNextWindowSize(size);
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
    const glm::dvec2 corner = toPixels(ImGui::GetWindowPos());
    panels_.emplace_back(corner, corner + toPixels(ImGui::GetWindowSize()));
}

bool Gui::covers(glm::dvec2 pixel) const {
    return hasPopup_ || std::ranges::any_of(panels_, [pixel](const auto& panel) {
               const auto& [low, high] = panel;
               return pixel.x >= low.x && pixel.y >= low.y && pixel.x < high.x && pixel.y < high.y;
           });
}

ImVec2 Gui::toScreen(glm::dvec2 pixel) const {
    // Far off the screen, floats would lose what is on it.
    constexpr double reach = 1e6;
    return {static_cast<float>(std::clamp(pixel.x / window_.pixelRatio(), -reach, reach)),
            static_cast<float>(std::clamp(pixel.y / window_.pixelRatio(), -reach, reach))};
}

}  // namespace teralife::ui
