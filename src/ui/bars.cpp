#include "ui/bars.hpp"

#include <fmt/chrono.h>

#include <cmath>

#include "core/text.hpp"

namespace teralife::ui {
namespace {

enum class Icon { run, pause, step, back, reset };

void beginBar(Gui& gui, const char* name, bool atBottom) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.6F), em(0.4F)});
    gui.beginPanel(name, {-1, atBottom ? screen.y - barHeight() + 1 : -1},
                   {screen.x + 2, barHeight()}, {},
                   ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar(2);
}

bool highlightedButton(const char* label, bool highlighted, ImVec2 size = {}) {
    if (highlighted) {
        for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive})
            ImGui::PushStyleColor(part, accent);
        ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32_WHITE);
    }
    const bool pressed = ImGui::Button(label, size);
    if (highlighted) ImGui::PopStyleColor(4);
    return pressed;
}

bool iconButton(const char* id, Icon icon, const char* help) {
    const bool isMain = icon == Icon::run || icon == Icon::pause;
    const bool pressed = highlightedButton(id, isMain, {em(isMain ? 3.0F : 2.1F), 0});
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const ImU32 ink = isMain ? IM_COL32_WHITE : ImGui::GetColorU32(ImGuiCol_Text);
    // Shapes span -1 to 1, and those that go back are mirrored.
    const float way = icon == Icon::back || icon == Icon::reset ? -1 : 1;
    const auto at = [&](float x, float y) {
        return ImVec2(std::round((low.x + high.x) / 2 + em(0.36F) * x * way),
                      std::round((low.y + high.y) / 2 + em(0.36F) * y * way));
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto triangle = [&](float from, float to) {
        list.AddTriangleFilled(at(from, -1), at(to, 0), at(from, 1), ink);
    };
    const auto bar = [&](float from, float to) {
        list.AddRectFilled(at(from, -1), at(to, 1), ink);
    };
    if (icon == Icon::run) triangle(-0.8F, 1);
    if (icon == Icon::pause) bar(-0.85F, -0.25F);
    if (icon == Icon::pause) bar(0.25F, 0.85F);
    if (icon == Icon::step || icon == Icon::back) triangle(-0.9F, 0.5F);
    if (icon == Icon::step || icon == Icon::back) bar(0.55F, 0.95F);
    if (icon == Icon::reset) triangle(-1.2F, 0);
    if (icon == Icon::reset) triangle(0, 1.2F);
    tooltip(help);
    ImGui::SameLine(0, em(0.2F));
    return pressed;
}

void drawRecentFiles(const Workspace& workspace, Document& document) {
    if (!ImGui::BeginMenu("Open recent", !workspace.settings.recentFiles.empty())) return;
    for (const std::string& path : workspace.settings.recentFiles) {
        if (ImGui::MenuItem(path.c_str())) document.open(path);
    }
    ImGui::EndMenu();
}

void drawMenus(const Gui& gui, Workspace& workspace, Document& document,
               const std::vector<Action>& actions) {
    for (auto action = actions.begin(); action != actions.end();) {
        const char* menu = action->menu;
        const auto end = std::find_if(action, actions.end(),
                                      [&](const Action& other) { return other.menu != menu; });
        ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32_BLACK_TRANS);
        if (ImGui::Button(menu)) ImGui::OpenPopup(menu);
        ImGui::PopStyleColor();
        ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, barHeight()});
        if (ImGui::BeginPopup(menu)) {
            for (; action != end; ++action) {
                if (action->startsGroup) ImGui::Separator();
                if (ImGui::MenuItem(action->label, std::string(action->shortcut).c_str(),
                                    action->isChecked(),
                                    action->isEnabled() && action->looksEnabled())) {
                    action->run();
                }
                if (action->shortcut == "Ctrl+O") drawRecentFiles(workspace, document);
            }
            gui.closePopupOnEscape();
            ImGui::EndPopup();
        }
        action = end;
        ImGui::SameLine(0, 0);
    }
}

/// One part of the status bar, in a slot of its own so that its neighbours do not jitter.
void reading(const char* label, const std::string& value, float width) {
    const float left = ImGui::GetCursorPosX();
    faintText(label);
    ImGui::SameLine(0, em(0.4F));
    text(value);
    ImGui::SameLine(0, em());
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), left + em(width)));
}

void drawOffer(Gui& gui, Document& document, const KeptBoard& offer) {
    std::error_code ignored;
    const auto written = std::filesystem::last_write_time(offer.file().value_or(""), ignored);
    const auto time = std::chrono::time_point_cast<std::chrono::seconds>(
        std::chrono::file_clock::to_sys(written));
    gui.beginPanel("offer", {em(0.7F), barHeight() + em(0.7F)}, {});
    text("A board with unsaved edits was kept");
    faintText(
        fmt::format("{:%e %B, %H:%M}", fmt::localtime(std::chrono::system_clock::to_time_t(time))));
    if (highlightedButton("Restore", true)) document.restoreOffer();
    ImGui::SameLine();
    if (ImGui::Button("Later")) document.postponeOffers();
    ImGui::SameLine();
    if (ImGui::Button("Discard")) document.discardOffer();
    ImGui::End();
}

}  // namespace

void drawToolbar(Gui& gui, Workspace& workspace, Document& document,
                 const std::vector<Action>& actions) {
    beginBar(gui, "toolbar", false);
    drawMenus(gui, workspace, document, actions);

    ImGui::SameLine(0, em(1.2F));
    const bool moving = workspace.status().running || workspace.status().goal;
    if (iconButton("##reset", Icon::reset, "Reset (Ctrl+R)")) workspace.travel(&Session::reset);
    if (iconButton("##back", Icon::back, "Step back (Backspace)")) workspace.stepBack();
    if (iconButton("##run", moving ? Icon::pause : Icon::run, "Run or pause (Enter)"))
        workspace.toggleRunning();
    if (iconButton("##step", Icon::step, "Step (Space)")) workspace.pauseOrStep();
    ImGui::SameLine();
    int speed = workspace.speed();
    const std::string speedName = speeds[speed] == fullSpeed
                                      ? "Full speed"
                                      : withCommas(std::llround(speeds[speed])) + " gens/s";
    ImGui::SetNextItemWidth(em(10));
    if (ImGui::SliderInt("##speed", &speed, 0, speeds.size() - 1, speedName.c_str(),
                         ImGuiSliderFlags_NoInput))
        workspace.setSpeed(speed);
    tooltip("Speed (+ and -)");

    ImGui::SameLine(0, em(1.6F));
    for (const auto& [tool, label, key] : tools) {
        if (highlightedButton(label, workspace.tool == tool)) workspace.tool = tool;
        tooltip(fmt::format("{} ({})", label, key).c_str());
        ImGui::SameLine(0, em(0.2F));
    }
    ImGui::SameLine();
    auto diameter = static_cast<int>(workspace.settings.brushDiameter);
    ImGui::SetNextItemWidth(em(8));
    ImGui::SliderInt("##brush", &diameter, 1, Settings::largestBrush, "Brush %d",
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    workspace.settings.brushDiameter = diameter;
    tooltip("Brush size in cells (, and .)");
    ImGui::SameLine();
    ImGui::Checkbox("Run while painting", &workspace.settings.runWhilePainting);

    ImGui::SameLine(0, em(1.2F));
    if (document.isRecording()) {
        ImGui::PushStyleColor(ImGuiCol_Text, warning);
        if (ImGui::Button("Stop recording")) document.stopRecording();
        ImGui::PopStyleColor();
        ImGui::SameLine();
    }
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetWindowWidth() - em(2.6F)));
    if (ImGui::Button("?", {em(1.9F), 0})) workspace.dialog = Dialog::help;
    ImGui::End();
}

void drawStatusBar(Gui& gui, const Workspace& workspace, const Pointer& pointer,
                   double framesPerSecond) {
    const Status& status = workspace.status();
    const double rate = status.generationsPerSecond;
    const double scale = workspace.camera.scale();
    beginBar(gui, "status", true);
    ImGui::AlignTextToFramePadding();
    reading("Generation",
            withCommas(status.generation) + (status.goal ? " of " + withCommas(*status.goal) : ""),
            10);
    reading("Population", withCommas(status.population), 10.5F);
    reading("Gens/s", rate > 0 ? withCommas(std::llround(rate)) : "-", 7.5F);
    reading("Frames/s", framesPerSecond > 0 ? fmt::format("{:.0f}", framesPerSecond) : "-", 6.5F);
    reading("Engine", status.engine, 6.5F);
    reading("Zoom",
            scale >= 1 ? fmt::format("{:.0f}:1", scale)
                       : fmt::format("1:{:.{}f}", 1 / scale, scale > 0.1 ? 1 : 0),
            6.5F);
    if (const Point cell = pointer.cell();
        workspace.bounds().contains(cell) && !gui.covers(pointer.pixel())) {
        reading("Cell", fmt::format("{}, {}", cell.x, cell.y), 8.5F);
    }
    if (!workspace.selection.empty()) reading("Selection", toString(workspace.selection.size()), 0);
    if (workspace.ghost) reading("Paste", "Click places, R rotates, X and Y flip, Esc cancels", 0);
    ImGui::NewLine();
    ImGui::End();
}

void drawNotices(Gui& gui, Workspace& workspace, Document& document) {
    if (const KeptBoard* offer = document.offer()) drawOffer(gui, document, *offer);

    const bool busy = !workspace.link.taskLabel().empty();
    if (!busy && !workspace.message && !workspace.link.isSlow()) return;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    gui.beginPanel("notice", {screen.x / 2, screen.y - barHeight() - em()}, {}, {0.5F, 1});
    if (busy) {
        text(workspace.link.taskLabel());
        ImGui::ProgressBar(static_cast<float>(workspace.link.taskShare()), {em(18), 0});
        ImGui::SameLine();
        if (ImGui::Button("Cancel")) workspace.link.cancelTask();
    } else if (workspace.message) {
        ImGui::PushTextWrapPos(std::min(em(44), screen.x - em(2)));
        ImGui::PushStyleColor(ImGuiCol_Text, workspace.message->isError
                                                 ? warning
                                                 : ImGui::GetColorU32(ImGuiCol_Text));
        text(workspace.message->text);
        ImGui::PopStyleColor();
        ImGui::PopTextWrapPos();
    } else {
        text("Working...");
    }
    ImGui::End();
}

}  // namespace teralife::ui
