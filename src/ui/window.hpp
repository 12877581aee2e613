#pragma once

#include <glad/gl.h>

#include <glm/vec2.hpp>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "gl/context.hpp"

// After glad, which it must not precede.
#include <GLFW/glfw3.h>

namespace teralife::ui {

/// In framebuffer pixels, which on a HiDPI screen are not GLFW's screen coordinates.
struct CursorMoved {
    glm::dvec2 pixel;
};
struct ButtonChanged {
    int button;
    bool pressed;
    int modifiers;
};
struct Scrolled {
    glm::dvec2 amount;
};
struct KeyChanged {
    int key;
    int scancode;
    int action;
    int modifiers;

    /// Ctrl, or a Mac's Command key.
    bool hasControl() const { return (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0; }
};
struct Typed {
    unsigned character;
};
struct Dropped {
    std::string path;
};
/// The window needs drawing again, with no input.
struct Exposed {};
using Event =
    std::variant<CursorMoved, ButtonChanged, Scrolled, KeyChanged, Typed, Dropped, Exposed>;

/// GLFW, the window and its OpenGL context. For the main thread, unless a function says otherwise.
class Window {
public:
    /// `size` is before any HiDPI scaling. Throws NoDisplay, or an Error if there is no OpenGL.
    explicit Window(glm::ivec2 size);

    GLFWwindow* handle() const { return window_.get(); }
    const gl::Driver& driver() const { return driver_; }
    /// For any one other thread: a context that shares textures with the window's.
    std::unique_ptr<gl::Context> openSharedContext() const;

    /// In the order in which they happened, which matters: asking GLFW where the cursor is when a
    /// button is pressed tells where it is now, and a fast stroke would lose its start.
    std::vector<Event> waitForEvents(double timeoutSeconds);
    /// From any thread: ends the wait.
    static void wake() { glfwPostEmptyEvent(); }

    /// The window is hidden until there is something to show.
    void show();
    glm::dvec2 pixels() const { return pixels_; }
    /// Framebuffer pixels for each screen coordinate.
    double pixelRatio() const { return pixelRatio_; }
    /// How much larger than usual the desktop wants things drawn, in pixels.
    double contentScale() const;
    /// Only while a window exists.
    static double refreshRate();
    bool isMinimised() const { return glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) != 0; }
    bool isFullScreen() const { return glfwGetWindowMonitor(handle()) != nullptr; }
    void toggleFullScreen();
    void setTitle(const std::string& title);

private:
    struct Library {
        Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library() { glfwTerminate(); }
    };
    struct Destroy {
        void operator()(GLFWwindow* window) const { glfwDestroyWindow(window); }
    };

    void listen();
    void measure();

    Library library_;
    std::unique_ptr<GLFWwindow, Destroy> window_;
    std::unique_ptr<GLFWwindow, Destroy> hidden_;  ///< Owns the shared context.
    gl::Driver driver_;
    std::vector<Event> events_;
    glm::dvec2 pixels_{1, 1};
    double pixelRatio_ = 1;
    std::string title_;
    glm::ivec2 windowedPlace_{0, 0};
    glm::ivec2 windowedSize_{0, 0};
};

}  // namespace teralife::ui
