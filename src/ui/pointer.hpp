#pragma once

#include <deque>

#include "ui/workspace.hpp"

namespace teralife::ui {

/// Turns the mouse's movements over the board into strokes, selections, pastes and pans.
class Pointer {
public:
    struct Segment {
        Point from;
        Point to;
        Brush brush;
        std::uint64_t command = 0;
    };

    explicit Pointer(Workspace& workspace) : workspace_(workspace) {}

    void move(glm::dvec2 pixel);
    /// For a press that is not over a panel.
    void press(int button, int modifiers);
    void release(int button);

    bool isDragging() const { return drag_ != Drag::none; }
    glm::dvec2 pixel() const { return pixel_; }
    Point cell() const { return workspace_.camera.cellAt(pixel_); }
    Rect ghostPlace() const;
    /// What to draw over the board because it is not on the board yet: the line being dragged, and
    /// strokes that the simulation has still to show.
    std::vector<Segment> unshownSegments();

private:
    enum class Drag { none, painting, line, selecting, panning };

    void beginStroke(bool erases);
    void paint(Point from, Point to);

    Workspace& workspace_;
    glm::dvec2 pixel_{-1, -1};
    Drag drag_ = Drag::none;
    int button_ = 0;
    Point anchor_;  ///< Where the drag began or, when painting, has got to.
    Brush brush_;
    std::deque<Segment> sent_;
};

}  // namespace teralife::ui
