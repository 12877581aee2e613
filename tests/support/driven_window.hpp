#pragma once

#include "core/process.hpp"
#include "support/support.hpp"

namespace teralife::test {

/// The real program on the X server of $DISPLAY, driven by xdotool and watched by screenshots.
/// Positions are in the window's pixels.
class DrivenWindow {
public:
    struct Picture {
        Size size;
        std::string rgb;

        /// The red part, which is enough to tell greys apart.
        int at(Point pixel) const {
            return static_cast<unsigned char>(rgb[3 * (pixel.y * size.width + pixel.x)]);
        }
    };

    /// Runs `command` in `folder`, which also holds its state, and waits for its first frame.
    DrivenWindow(const TemporaryFolder& folder, const std::string& command);

    /// xdotool's commands. A cell is written as @x,y, and stands for a move to its middle; that
    /// needs findBoard first.
    void send(const std::string& commands) const;
    /// Types text, and gives a dialog time to take it.
    void type(const std::string& text) const;
    Picture picture() const;
    std::string title() const;

    /// Finds where a board of these bounds is, from the edge that is drawn around it.
    void findBoard(const Rect& bounds);
    Coord cellPixels() const { return board_.width / bounds_.width; }
    Point pixelOf(Point cell) const;
    /// The board as it is on the screen.
    Board shownCells() const;

    /// Waits for the program to end by itself.
    Process::Result wait() { return process_.wait(); }
    /// Presses Esc, and expects a clean end.
    void quit();

private:
    const TemporaryFolder& folder_;
    Process process_;
    std::string id_;
    Rect bounds_;
    Rect board_;
};

/// Whether the condition comes true within a generous time.
bool eventually(const std::function<bool()>& condition);

}  // namespace teralife::test
