#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glad/egl.h>

#include <mutex>
#include <optional>

#include "core/error.hpp"
#include "core/text.hpp"
#include "gl/context.hpp"
#include "gl/objects.hpp"

namespace teralife::gl {
namespace {

/// glad's function pointers and flags are global, and opening a device writes them.
std::mutex opening;

void destroyCurrent(EGLContext context) {
    // The display stays initialised: it is shared by every context on the device.
    EGLDisplay display = eglGetCurrentDisplay();
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
}
using CurrentContext = Handle<EGLContext, destroyCurrent>;

class HeadlessContext final : public Context {
public:
    explicit HeadlessContext(CurrentContext context)
        : context_(std::move(context)), driver_(Driver::load(eglGetProcAddress)) {}

    const Driver& driver() const override { return driver_; }

private:
    CurrentContext context_;
    Driver driver_;
};

std::vector<EGLDeviceEXT> eglDevices() {
    if (gladLoaderLoadEGL(EGL_NO_DISPLAY) == 0) {
        throw Error("no usable OpenGL: libEGL.so.1 is not installed");
    }
    if (eglQueryDevicesEXT == nullptr || eglGetPlatformDisplayEXT == nullptr) return {};
    EGLint count = 0;
    eglQueryDevicesEXT(0, nullptr, &count);
    std::vector<EGLDeviceEXT> devices(count);
    if (count > 0) eglQueryDevicesEXT(count, devices.data(), &count);
    return devices;
}

/// Null if the device has no OpenGL 3.3.
std::unique_ptr<Context> open(EGLDeviceEXT device) {
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    // Until there is a display, the loader knows only EGL 1.0.
    if (eglInitialize(display, nullptr, nullptr) == 0 || gladLoaderLoadEGL(display) == 0 ||
        eglBindAPI(EGL_OPENGL_API) == 0) {
        return nullptr;
    }
    constexpr std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                           EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint found = 0;
    eglChooseConfig(display, wanted.data(), &config, 1, &found);
    for (const auto [major, minor, reportsResets] : contextRequests) {
        // clang-format off
        const std::array<EGLint, 11> attributes{
            EGL_CONTEXT_MAJOR_VERSION, major,
            EGL_CONTEXT_MINOR_VERSION, minor,
            EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
            EGL_CONTEXT_OPENGL_DEBUG, debugRequested() ? EGL_TRUE : EGL_FALSE,
            // Otherwise the list ends here, for drivers that do not know the name.
            reportsResets ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY : EGL_NONE,
            EGL_LOSE_CONTEXT_ON_RESET,
            EGL_NONE};
        // clang-format on
        EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, attributes.data());
        if (context == EGL_NO_CONTEXT) continue;
        if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) != 0) {
            return std::make_unique<HeadlessContext>(CurrentContext(context));
        }
        eglDestroyContext(display, context);
    }
    return nullptr;
}

}  // namespace

std::vector<std::string> headlessDevices() {
    const std::scoped_lock lock(opening);
    std::vector<std::string> names;
    for (EGLDeviceEXT device : eglDevices()) {
        if (const auto context = open(device)) names.push_back(context->driver().renderer);
    }
    return names;
}

std::unique_ptr<Context> openHeadless(const std::string& device, int turn) {
    const std::scoped_lock lock(opening);
    std::vector<EGLDeviceEXT> cards;
    const auto number = parseNumber<std::size_t>(device);
    const auto isWanted = [&](const Driver& driver, std::size_t index) {
        if (device.empty()) return !driver.software && std::ssize(cards) == turn;
        if (number) return index == *number;
        return lowered(driver.renderer).find(lowered(device)) != std::string::npos;
    };
    std::vector<std::string> others;
    EGLDeviceEXT fallback = nullptr;
    for (EGLDeviceEXT candidate : eglDevices()) {
        auto context = open(candidate);
        if (!context) continue;
        if (isWanted(context->driver(), others.size())) return context;
        others.push_back(fmt::format("{}: {}", others.size(), context->driver().renderer));
        if (!context->driver().software) cards.push_back(candidate);
        if (fallback == nullptr) fallback = candidate;
    }
    if (!cards.empty()) fallback = cards[turn % cards.size()];
    if (!others.empty() && !device.empty()) {
        throw Error("no device {}; there is {}", inQuotes(device), fmt::join(others, "; "));
    }
    auto context = fallback != nullptr ? open(fallback) : nullptr;
    if (!context) throw Error("no usable OpenGL: no EGL device offers version 3.3 or later");
    return context;
}

}  // namespace teralife::gl
