#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace teralife::ui {

/// What the window remembers from one start to the next.
struct Settings {
    static constexpr std::int64_t largestBrush = 4096;

    /// Defaults for whatever is missing or unreadable.
    static Settings load();
    /// Throws if the file cannot be written.
    void save() const;

    void noteRecent(const std::string& path);

    int width = 1280;
    int height = 800;
    double interfaceScale = 1;
    bool dark = false;
    bool gridLines = true;
    bool sidePanel = true;
    bool runWhilePainting = false;
    std::int64_t brushDiameter = 1;
    std::vector<std::string> recentFiles;  ///< Newest first.
};

}  // namespace teralife::ui
