#pragma once

#include <optional>

#include "render/camera.hpp"
#include "ui/link.hpp"
#include "ui/settings.hpp"

namespace teralife::ui {

enum class Tool { draw, erase, spray, line, select };
struct ToolName {
    Tool tool;
    const char* label;
    const char* key;
};
inline constexpr std::array<ToolName, 5> tools{{{Tool::draw, "Draw", "D"},
                                                {Tool::erase, "Erase", "E"},
                                                {Tool::spray, "Spray", "A"},
                                                {Tool::line, "Line", "L"},
                                                {Tool::select, "Select", "S"}}};

enum class Dialog { none, newBoard, goTo, open, save, screenshot, record, help };

/// Generations a second.
inline constexpr std::array<double, 15> speeds{1,   2,   4,   8,     15,  30,  60,       120,
                                               250, 500, 1e3, 2.5e3, 1e4, 1e5, fullSpeed};

/// The state of the window that input changes and panels show, and the things that a user can do
/// to the board. Files are Document's.
class Workspace {
public:
    struct Message {
        std::string text;
        bool isError = false;
        Stopwatch age;
    };

    Workspace(Window& into, Settings loaded, const Start& start, const Launch& launch);

    Window& window;
    Settings settings;
    Camera camera;
    Tool tool = Tool::draw;
    Dialog dialog = Dialog::none;
    Rect selection;
    std::optional<Board> ghost;  ///< A paste that follows the cursor until it is placed.
    std::optional<Message> message;
    /// The pixels that panels take at each side, and at the top and bottom.
    glm::dvec2 panelInset{0, 0};
    bool showsSidePanel = false;
    Link link;

    const Status& status() const { return link.status(); }
    const Rect& bounds() const { return status().world.bounds; }
    const Theme& theme() const { return themes[settings.dark ? 1 : 0]; }
    void say(std::string text, bool isError = false) { message = {std::move(text), isError}; }
    /// As Simulation::post, for what needs only the session.
    std::uint64_t edit(std::function<void(Session&)> change);

    // Time
    void setRunning(bool running);
    void toggleRunning();
    void pauseOrStep();
    void stepBack();
    void goTo(std::uint64_t generation);
    /// Pauses, and then changes the session.
    void travel(void (Session::*change)());
    int speed() const { return speed_; }
    /// An index into `speeds`.
    void setSpeed(int speed);

    // View
    /// The view stays fitted as the window changes, until the user moves it.
    void fit(const Rect& cells);
    /// On the plane, the pattern.
    void fitBoard();
    void fitPattern();
    /// As fitBoard, for a board whose status has not yet arrived.
    void fitFreshBoard();
    void zoom(double factor, glm::dvec2 pixel);
    void pan(glm::dvec2 pixels);
    void centreOn(Point cell);
    /// What the minimap shows.
    Rect mappedRegion() const;
    /// Once a frame.
    void updateCamera(double seconds);

    // Selection
    void copy(bool thenClear);
    void paste();
    void startPasting(const Pattern& pattern);
    void placeGhost(const Rect& where, bool keep);
    void clearSelection();
    void randomiseSelection();
    /// The ghost if there is one, or else the selection.
    void turn(Turn how);

private:
    int speed_ = 6;
    std::optional<Rect> fitted_;
};

}  // namespace teralife::ui
