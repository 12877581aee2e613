#include "ui/window.hpp"

#include <utility>

#include "ui/app.hpp"

namespace teralife::ui {
namespace {

std::string lastError() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "GLFW gave no reason";
}

class SharedContext final : public gl::Context {
public:
    explicit SharedContext(GLFWwindow* owner) {
        glfwMakeContextCurrent(owner);
        driver_ = gl::Driver::ofCurrentContext();
    }
    SharedContext(const SharedContext&) = delete;
    SharedContext& operator=(const SharedContext&) = delete;
    ~SharedContext() override { glfwMakeContextCurrent(nullptr); }

    const gl::Driver& driver() const override { return driver_; }

private:
    gl::Driver driver_;
};

Window& ownerOf(GLFWwindow* handle) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

}  // namespace

Window::Library::Library() {
    if (glfwInit() == GLFW_FALSE) throw NoDisplay("there is no display ({})", lastError());
}

Window::Window(glm::ivec2 size) {
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, gl::debugRequested() ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "teralife");
    for (const auto [major, minor, reportsResets] : gl::contextRequests) {
        glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS,
                       reportsResets ? GLFW_LOSE_CONTEXT_ON_RESET : GLFW_NO_ROBUSTNESS);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, major);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, minor);
        window_.reset(glfwCreateWindow(size.x, size.y, "", nullptr, nullptr));
        if (window_) break;
    }
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "");
    if (window_) hidden_.reset(glfwCreateWindow(1, 1, "", nullptr, handle()));
    if (!hidden_) throw Error("no usable OpenGL: the window needs version 3.3 ({})", lastError());

    glfwMakeContextCurrent(handle());
    driver_ = gl::Driver::load(glfwGetProcAddress);
    glfwSwapInterval(1);
#ifdef GLFW_PLATFORM_WAYLAND
    // There, waiting for the screen blocks for as long as the window is hidden.
    if (glfwGetPlatform() == GLFW_PLATFORM_WAYLAND) glfwSwapInterval(0);
#endif
    glfwSetWindowSizeLimits(handle(), 320, 240, GLFW_DONT_CARE, GLFW_DONT_CARE);
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glm::ivec2 room;
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
        glfwGetWindowSize(handle(), &size.x, &size.y);
        glfwSetWindowSize(handle(), std::min(size.x, room.x), std::min(size.y, room.y));
    }
    listen();
}

void Window::listen() {
    glfwSetWindowUserPointer(handle(), this);
    glfwSetCursorPosCallback(handle(), [](GLFWwindow* from, double x, double y) {
        Window& self = ownerOf(from);
        self.events_.emplace_back(CursorMoved{glm::dvec2(x, y) * self.pixelRatio_});
    });
    glfwSetMouseButtonCallback(handle(), [](GLFWwindow* from, int button, int action,
                                            int modifiers) {
        ownerOf(from).events_.emplace_back(ButtonChanged{button, action == GLFW_PRESS, modifiers});
    });
    glfwSetScrollCallback(handle(), [](GLFWwindow* from, double x, double y) {
        ownerOf(from).events_.emplace_back(Scrolled{{x, y}});
    });
    glfwSetKeyCallback(
        handle(), [](GLFWwindow* from, int key, int scancode, int action, int modifiers) {
            ownerOf(from).events_.emplace_back(KeyChanged{key, scancode, action, modifiers});
        });
    glfwSetCharCallback(handle(), [](GLFWwindow* from, unsigned character) {
        ownerOf(from).events_.emplace_back(Typed{character});
    });
    glfwSetDropCallback(handle(), [](GLFWwindow* from, int count, const char** paths) {
        if (count > 0) ownerOf(from).events_.emplace_back(Dropped{paths[0]});
    });
    glfwSetWindowRefreshCallback(
        handle(), [](GLFWwindow* from) { ownerOf(from).events_.emplace_back(Exposed{}); });
    glfwSetFramebufferSizeCallback(handle(), [](GLFWwindow* from, int, int) {
        ownerOf(from).measure();
        ownerOf(from).events_.emplace_back(Exposed{});
    });
    measure();
}

void Window::measure() {
    glm::ivec2 framebuffer;
    int width = 0;
    glfwGetFramebufferSize(handle(), &framebuffer.x, &framebuffer.y);
    glfwGetWindowSize(handle(), &width, nullptr);
    if (width == 0 || framebuffer.x == 0 || framebuffer.y == 0) return;  // Minimised.
    pixels_ = framebuffer;
    pixelRatio_ = pixels_.x / width;
}

void Window::show() {
    glfwShowWindow(handle());
    glm::dvec2 cursor;
    glfwGetCursorPos(handle(), &cursor.x, &cursor.y);
    events_.emplace_back(CursorMoved{cursor * pixelRatio_});
}

std::unique_ptr<gl::Context> Window::openSharedContext() const {
    return std::make_unique<SharedContext>(hidden_.get());
}

std::vector<Event> Window::waitForEvents(double timeoutSeconds) {
    if (timeoutSeconds > 0 && events_.empty()) {
        glfwWaitEventsTimeout(timeoutSeconds);
    } else {
        glfwPollEvents();
    }
    return std::exchange(events_, {});
}

double Window::contentScale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle(), &scale, nullptr);
    return scale;
}

double Window::refreshRate() {
    constexpr int usual = 60;
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
    return mode != nullptr ? std::max(mode->refreshRate, usual) : usual;
}

void Window::toggleFullScreen() {
    if (isFullScreen()) {
        return glfwSetWindowMonitor(handle(), nullptr, windowedPlace_.x, windowedPlace_.y,
                                    windowedSize_.x, windowedSize_.y, GLFW_DONT_CARE);
    }
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    if (monitor == nullptr) return;
    glfwGetWindowPos(handle(), &windowedPlace_.x, &windowedPlace_.y);
    glfwGetWindowSize(handle(), &windowedSize_.x, &windowedSize_.y);
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    glfwSetWindowMonitor(handle(), monitor, 0, 0, mode->width, mode->height, GLFW_DONT_CARE);
}

void Window::setTitle(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle(), title.c_str());
}

}  // namespace teralife::ui
