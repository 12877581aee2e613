#include "ui/settings.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "core/system.hpp"
#include "formats/output.hpp"

namespace teralife::ui {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Settings, width, height, interfaceScale, dark,
                                                gridLines, sidePanel, runWhilePainting,
                                                brushDiameter, recentFiles)

namespace {

std::filesystem::path settingsPath() {
    return stateFolder() / "settings.json";
}

}  // namespace

Settings Settings::load() {
    try {
        auto settings = nlohmann::json::parse(std::ifstream(settingsPath())).get<Settings>();
        settings.width = std::clamp(settings.width, 640, 16384);
        settings.height = std::clamp(settings.height, 400, 16384);
        settings.interfaceScale = std::clamp(settings.interfaceScale, 0.5, 4.0);
        settings.brushDiameter = std::clamp<std::int64_t>(settings.brushDiameter, 1, largestBrush);
        return settings;
    } catch (const nlohmann::json::exception&) {
        return {};
    }
}

void Settings::save() const {
    std::filesystem::create_directories(stateFolder());
    FileOutput file(settingsPath());
    file.write(nlohmann::json(*this).dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
    file.commit();
}

void Settings::noteRecent(const std::string& path) {
    constexpr std::size_t mostRecent = 10;
    std::erase(recentFiles, path);
    recentFiles.insert(recentFiles.begin(), path);
    if (recentFiles.size() > mostRecent) recentFiles.pop_back();
}

}  // namespace teralife::ui
