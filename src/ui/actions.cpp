#include "ui/actions.hpp"

#include <cctype>
#include <map>

namespace teralife::ui {
namespace {

/// Adds actions to one menu after another.
class MenuBuilder {
public:
    explicit MenuBuilder(Workspace& workspace) : workspace_(workspace) {}

    void menu(const char* name) { menu_ = name; }
    void group() { startsGroup_ = true; }

    Action& add(const char* label, std::string_view shortcut, std::function<void()> run) {
        Action& action = actions.emplace_back(Action{menu_, label, shortcut, std::move(run)});
        action.startsGroup = std::exchange(startsGroup_, false);
        return action;
    }
    Action& dialog(const char* label, std::string_view shortcut, Dialog which) {
        return add(label, shortcut, [&shown = workspace_.dialog, which] { shown = which; });
    }
    void toggle(const char* label, std::string_view shortcut, bool& flag) {
        add(label, shortcut, [&flag] { flag = !flag; }).isChecked = [&flag] { return flag; };
    }

    std::vector<Action> actions;

private:
    Workspace& workspace_;
    const char* menu_ = "";
    bool startsGroup_ = false;
};

void addFileMenu(MenuBuilder& m, Workspace& w, Document& document) {
    m.menu("File");
    m.dialog("New board...", "Ctrl+N", Dialog::newBoard);
    m.dialog("Open...", "Ctrl+O", Dialog::open);
    m.add("Save", "Ctrl+S", [&] { document.save(); });
    m.dialog("Save as...", "Ctrl+Shift+S", Dialog::save);
    m.group();
    m.dialog("Screenshot...", "F12", Dialog::screenshot);
    m.add("Record a GIF...", "Ctrl+Shift+R", [&] {
         if (document.isRecording()) return document.stopRecording();
         w.dialog = Dialog::record;
     }).isChecked = [&] { return document.isRecording(); };
    m.group();
    m.add("Cancel, or quit", "Esc", [&] {
        if (!w.link.taskLabel().empty()) return w.link.cancelTask();
        if (w.ghost) return w.ghost.reset();
        if (std::exchange(w.selection, {}).empty())
            glfwSetWindowShouldClose(w.window.handle(), GLFW_TRUE);
    });
}

void addEditMenu(MenuBuilder& m, Workspace& w) {
    const auto hasSelection = [&] { return !w.selection.empty(); };
    const auto canTurn = [&] { return w.ghost || !w.selection.empty(); };
    m.menu("Edit");
    m.add("Undo", "Ctrl+Z", [&] { w.travel(&Session::undo); }).looksEnabled = [&] {
        return w.status().canUndo;
    };
    m.add("Redo", "Ctrl+Shift+Z", [&] { w.travel(&Session::redo); }).looksEnabled = [&] {
        return w.status().canRedo;
    };
    m.group();
    m.add("Cut", "Ctrl+X", [&] { w.copy(true); }).isEnabled = hasSelection;
    m.add("Copy", "Ctrl+C", [&] { w.copy(false); }).isEnabled = hasSelection;
    m.add("Paste", "Ctrl+V", [&] { w.paste(); });
    m.add("Select all", "Ctrl+A", [&] { w.selection = w.status().extent; });
    m.group();
    m.add("Clear", "Delete", [&] { w.clearSelection(); }).isEnabled = hasSelection;
    m.add("Fill at random", "Ctrl+5", [&] { w.randomiseSelection(); }).isEnabled = hasSelection;
    m.add("Rotate", "R", [&] { w.turn(Turn::clockwise); }).isEnabled = canTurn;
    m.add("Flip left to right", "X", [&] { w.turn(Turn::flipLeftRight); }).isEnabled = canTurn;
    m.add("Flip top to bottom", "Y", [&] { w.turn(Turn::flipTopBottom); }).isEnabled = canTurn;
}

void addToolMenu(MenuBuilder& m, Workspace& w) {
    m.menu("Tools");
    for (const auto& [tool, label, key] : tools) {
        m.add(label, key, [&w, tool = tool] { w.tool = tool; }).isChecked = [&w, tool = tool] {
            return w.tool == tool;
        };
    }
    m.group();
    std::int64_t& diameter = w.settings.brushDiameter;
    m.add("Larger brush", ".", [&] { diameter = std::min(diameter * 2, Settings::largestBrush); });
    m.add("Smaller brush", ",", [&] { diameter = std::max<Coord>(diameter / 2, 1); });
    m.toggle("Run while painting", "P", w.settings.runWhilePainting);
}

void addRunMenu(MenuBuilder& m, Workspace& w) {
    m.menu("Run");
    m.add("Run or pause", "Enter", [&] { w.toggleRunning(); });
    m.add("Pause or step", "Space", [&] { w.pauseOrStep(); });
    m.add("Step back", "Backspace", [&] { w.stepBack(); });
    m.add("Reset", "Ctrl+R", [&] { w.travel(&Session::reset); });
    m.dialog("Go to generation...", "Ctrl+G", Dialog::goTo);
    m.group();
    m.add("Faster", "+", [&] { w.setSpeed(w.speed() + 1); });
    m.add("Slower", "-", [&] { w.setSpeed(w.speed() - 1); });
    m.add("Full speed", "M", [&] { w.setSpeed(speeds.size() - 1); });
}

void addViewMenu(MenuBuilder& m, Workspace& w) {
    m.menu("View");
    m.add("Fit the board", "F", [&] { w.fitBoard(); });
    m.add("Fit the pattern", "Shift+F", [&] { w.fitPattern(); });
    m.add("Zoom in", "]", [&] { w.zoom(2, w.camera.viewport() / 2.0); });
    m.add("Zoom out", "[", [&] { w.zoom(0.5, w.camera.viewport() / 2.0); });
    m.group();
    m.toggle("Grid lines", "G", w.settings.gridLines);
    m.toggle("Dark theme", "T", w.settings.dark);
    m.toggle("Side panel", "Tab", w.settings.sidePanel);
    m.add("Full screen", "F11", [&] { w.window.toggleFullScreen(); }).isChecked = [&] {
        return w.window.isFullScreen();
    };
    double& scale = w.settings.interfaceScale;
    m.add("Larger text", "Ctrl+Up", [&] { scale = std::min(scale + 0.25, 3.0); });
    m.add("Smaller text", "Ctrl+Down", [&] { scale = std::max(scale - 0.25, 0.75); });
    m.group();
    m.dialog("Help", "?", Dialog::help);
}

std::string nameOfKey(const KeyChanged& event) {
    static const std::map<int, const char*> names{
        {GLFW_KEY_ENTER, "Enter"},   {GLFW_KEY_KP_ENTER, "Enter"},
        {GLFW_KEY_SPACE, "Space"},   {GLFW_KEY_ESCAPE, "Esc"},
        {GLFW_KEY_TAB, "Tab"},       {GLFW_KEY_BACKSPACE, "Backspace"},
        {GLFW_KEY_DELETE, "Delete"}, {GLFW_KEY_F11, "F11"},
        {GLFW_KEY_F12, "F12"},       {GLFW_KEY_UP, "Up"},
        {GLFW_KEY_DOWN, "Down"},     {GLFW_KEY_LEFT, "Left"},
        {GLFW_KEY_RIGHT, "Right"}};
    if (const auto named = names.find(event.key); named != names.end()) return named->second;
    // Letters follow the keyboard's layout; on one with no Latin letters, their places.
    const char* printed = glfwGetKeyName(event.key, event.scancode);
    const int letter =
        printed != nullptr ? std::toupper(static_cast<unsigned char>(printed[0])) : 0;
    if (letter >= 'A' && letter <= 'Z') return {static_cast<char>(letter)};
    const bool isLetterPlace = event.key >= GLFW_KEY_A && event.key <= GLFW_KEY_Z && letter > '~';
    const bool isDigit = event.key >= GLFW_KEY_0 && event.key <= GLFW_KEY_9;
    return isLetterPlace || isDigit ? std::string{static_cast<char>(event.key)} : std::string();
}

}  // namespace

std::vector<Action> makeActions(Workspace& workspace, Document& document) {
    MenuBuilder builder(workspace);
    addFileMenu(builder, workspace, document);
    addEditMenu(builder, workspace);
    addToolMenu(builder, workspace);
    addRunMenu(builder, workspace);
    addViewMenu(builder, workspace);
    return std::move(builder.actions);
}

std::string shortcutOf(const Event& event) {
    // Punctuation is taken as typed, since its keys differ from one layout to the next.
    if (const auto* typed = std::get_if<Typed>(&event)) {
        if (typed->character == '=') return "+";
        const bool isPunctuation =
            typed->character < 128 && std::ispunct(static_cast<int>(typed->character)) != 0;
        return isPunctuation ? std::string{static_cast<char>(typed->character)} : std::string();
    }
    const auto* key = std::get_if<KeyChanged>(&event);
    if (key == nullptr || key->action == GLFW_RELEASE || (key->modifiers & GLFW_MOD_ALT) != 0)
        return {};
    const std::string name = nameOfKey(*key);
    // Holding Esc to cancel something must not go on to quit.
    if (name.empty() || (key->action == GLFW_REPEAT && (name == "Esc" || name == "Enter")))
        return {};
    return fmt::format("{}{}{}", key->hasControl() ? "Ctrl+" : "",
                       (key->modifiers & GLFW_MOD_SHIFT) != 0 ? "Shift+" : "", name);
}

}  // namespace teralife::ui
