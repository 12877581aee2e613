#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/error.hpp"
#include "engines/registry.hpp"
#include "session/start.hpp"

namespace teralife::ui {

struct Launch {
    std::string file;    ///< What the board came from; empty for a soup.
    std::string output;  ///< If set, the board is saved here on quitting.
    std::string engine;
    EngineFactory::Settings engineSettings;
    bool paused = false;
    std::optional<double> framesPerSecond;
    /// For what must be said once the window has gone.
    std::function<void(const std::string&)> tell;
};

class NoDisplay : public Error {
public:
    using Error::Error;
};

/// Returns when the user quits. Throws NoDisplay if there is nowhere to open a window.
void runWindow(const Start& start, const Launch& launch);

}  // namespace teralife::ui
