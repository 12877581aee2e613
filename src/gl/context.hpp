#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "gl/driver.hpp"

namespace teralife::gl {

struct ContextRequest {
    int major;
    int minor;
    /// Without this, a card that has been reset carries on with its textures undefined.
    bool reportsResets;
};

/// The core profiles to ask for, in order: compute shaders, then the oldest that will do.
inline constexpr std::array<ContextRequest, 4> contextRequests{
    {{4, 3, true}, {4, 3, false}, {3, 3, true}, {3, 3, false}}};

/// An OpenGL context that is current on the thread that made this object, for as long as it lives.
class Context {
public:
    virtual ~Context() = default;
    virtual const Driver& driver() const = 0;
};

/// A context with no window, through EGL. `device` is a number from headlessDevices() or part of a
/// name; if it is empty, hardware is preferred, and callers with turns 0, 1, 2... get one card
/// after another. Throws if there is none.
std::unique_ptr<Context> openHeadless(const std::string& device = {}, int turn = 0);

/// The renderer of each usable device. No other context may be current on this thread.
std::vector<std::string> headlessDevices();

}  // namespace teralife::gl
