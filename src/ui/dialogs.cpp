#include "ui/dialogs.hpp"

#include <random>

#include "core/text.hpp"
#include "formats/pattern_file.hpp"

namespace teralife::ui {
namespace {

/// In the order of Dialog.
constexpr std::array titles{"",
                            "New board",
                            "Go to generation",
                            "Open",
                            "Save as",
                            "Save a picture of the view",
                            "Record the view",
                            "Controls"};

constexpr std::array<std::pair<const char*, const char*>, 7> mouseHelp{{
    {"Paint", "Left drag"},
    {"Erase", "Right drag"},
    {"Select", "Shift+drag"},
    {"Pan", "Middle drag"},
    {"", "Ctrl+drag, arrows"},
    {"Zoom", "Wheel"},
    {"Paste and go on", "Shift+click"},
}};

std::uint64_t wholeNumber(std::string digits, const char* what) {
    std::erase(digits, ',');
    const auto number = parseNumber<std::uint64_t>(digits);
    if (!number) throw Error("the {} must be a whole number", what);
    return *number;
}

void helpHeading(const char* title) {
    ImGui::PushStyleColor(ImGuiCol_Text, accent);
    text(title);
    ImGui::PopStyleColor();
}

void helpRow(const char* label, std::string_view keys) {
    text(label);
    ImGui::SameLine(em(8.8F));
    faintText(std::string(keys));
}

}  // namespace

void Dialogs::prepare() {
    problem_.clear();
    wantsFocus_ = true;
    const World& world = workspace_.status().world;
    size_ = world.isPlane() ? "256" : toString(world.bounds.size());
    edges_ = world.edges;
    seed_ = std::to_string(std::random_device()());
    generation_ = std::to_string(workspace_.status().generation);
    const char* extension = "";
    if (shown_ == Dialog::save) extension = ".rle";
    if (shown_ == Dialog::screenshot) extension = ".png";
    if (shown_ == Dialog::record) extension = ".gif";
    chooser_.emplace(document_.suggestedPath(), extension);
}

void Dialogs::draw() {
    if (std::exchange(shown_, workspace_.dialog) != workspace_.dialog && shown_ != Dialog::none) {
        prepare();
        ImGui::OpenPopup("###dialog");
    }
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    const std::string title = fmt::format("{}###dialog", titles[static_cast<std::size_t>(shown_)]);
    if (!ImGui::BeginPopupModal(title.c_str(), nullptr,
                                ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove))
        return;

    bool done = shown_ == Dialog::none;
    try {
        if (shown_ == Dialog::newBoard) {
            done = drawNewBoard();
        } else if (shown_ == Dialog::goTo) {
            done = drawGoTo();
        } else if (shown_ == Dialog::help) {
            done = drawHelp();
        } else if (!done) {
            done = drawChooser();
        }
    } catch (const Error& error) {
        problem_ = error.what();
        wantsFocus_ = true;
    }
    if (shown_ != Dialog::help) {
        ImGui::SameLine();
        done = ImGui::Button("Cancel", {em(6), 0}) || done;
    }
    if (!problem_.empty()) errorText(problem_);
    if (done) {
        shown_ = workspace_.dialog = Dialog::none;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

bool Dialogs::drawNewBoard() {
    ImGui::PushItemWidth(em(16));
    if (std::exchange(wantsFocus_, false)) ImGui::SetKeyboardFocusHere();
    bool submitted = textField("Size", size_, "4096, or 1920x1080");
    ImGui::SliderFloat("Density", &density_, 0, 100, density_ == 0 ? "Empty" : "%.0f%% alive",
                       ImGuiSliderFlags_AlwaysClamp);
    submitted = textField("Seed", seed_) || submitted;
    ImGui::PopItemWidth();
    for (const auto& [label, edges] : {std::pair{"Dead edges", Edges::dead},
                                       {"Torus", Edges::wrap},
                                       {"Unbounded", Edges::open}}) {
        if (edges != Edges::dead) ImGui::SameLine();
        if (ImGui::RadioButton(label, edges_ == edges)) edges_ = edges;
    }
    submitted = ImGui::Button("Create", {em(6), 0}) || submitted;
    ImGui::SameLine();
    const bool empty = ImGui::Button("Empty", {em(6), 0});
    if (!submitted && !empty) return false;

    const bool blank = empty || density_ == 0;
    document_.newBoard(
        {blank ? std::optional(Pattern()) : std::nullopt,
         {wholeNumber(seed_, "seed"), density_ / 100.0},
         blank && edges_ == Edges::open ? std::nullopt : std::optional(parseSize(size_)),
         edges_,
         BoundedRule{workspace_.status().world.rule}});
    return true;
}

bool Dialogs::drawGoTo() {
    if (std::exchange(wantsFocus_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(em(16));
    const bool entered = textField("##generation", generation_);
    if (!ImGui::Button("Go", {em(6), 0}) && !entered) return false;
    workspace_.goTo(wholeNumber(generation_, "generation"));
    return true;
}

bool Dialogs::drawChooser() {
    const char* verb = shown_ == Dialog::open ? "Open" : "Save";
    const auto path =
        chooser_ ? chooser_->draw(shown_ == Dialog::record ? "Record" : verb) : std::nullopt;
    if (!path) return false;
    if (shown_ == Dialog::open) document_.open(*path);
    if (shown_ == Dialog::screenshot) document_.saveScreenshot(*path);
    if (shown_ == Dialog::record) document_.startRecording(*path);
    if (shown_ == Dialog::save) {
        checkSavable(*path, std::nullopt);
        document_.saveAs(*path);
    }
    return true;
}

bool Dialogs::drawHelp() const {
    constexpr std::array<std::array<std::string_view, 2>, 3> columns{
        {{"Mouse", "Run"}, {"Tools", "View"}, {"Edit", "File"}}};
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(2.5F), em(0.35F)});
    for (const auto& menus : columns) {
        if (&menus != &columns.front()) ImGui::SameLine();
        ImGui::BeginGroup();
        for (const std::string_view menu : menus) {
            helpHeading(std::string(menu).c_str());
            for (const auto& [label, keys] : mouseHelp) {
                if (menu == "Mouse") helpRow(label, keys);
            }
            for (const Action& action : actions_) {
                if (menu == action.menu) helpRow(action.label, action.shortcut);
            }
            ImGui::Dummy({0, em(0.5F)});
        }
        ImGui::EndGroup();
    }
    ImGui::PopStyleVar();
    return ImGui::Button("Close", {em(6), 0});
}

}  // namespace teralife::ui
