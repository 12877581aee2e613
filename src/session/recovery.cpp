#include "session/recovery.hpp"

#include <random>

#include "core/error.hpp"

namespace teralife {
namespace {

namespace fs = std::filesystem;

constexpr const char* listName = "board.rle";
constexpr const char* imageName = "board.pbm";
constexpr const char* treeName = "board.mc";
constexpr std::array allNames{listName, imageName, treeName};

}  // namespace

KeptBoard KeptBoard::create(const fs::path& root) {
    std::random_device random;
    const fs::path folder = root / fmt::format("{:08x}{:08x}", random(), random());
    std::error_code failure;
    fs::create_directories(folder, failure);
    auto lock = FileLock::tryToTake(folder / "lock");
    if (!lock) throw Error("cannot keep unsaved edits in {}: {}", root.string(), failure.message());
    return {folder, *lock};
}

std::vector<KeptBoard> KeptBoard::findLeftBehind(const fs::path& root) {
    std::vector<std::pair<fs::file_time_type, KeptBoard>> found;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(root, ignored)) {
        const auto lock = FileLock::tryToTake(entry.path() / "lock");
        if (!lock) continue;
        const KeptBoard kept(entry.path(), *lock);
        if (const auto file = kept.file())
            found.emplace_back(fs::last_write_time(*file, ignored), kept);
    }
    std::ranges::sort(found, {}, [](const auto& each) { return each.first; });
    std::vector<KeptBoard> boards;
    boards.reserve(found.size());
    for (auto& [time, kept] : found) boards.push_back(std::move(kept));
    return boards;
}

void KeptBoard::keep(const Session& session) const {
    // Whichever is quicker to write. An image has no position, so it needs a board with stated
    // bounds.
    constexpr double cellsPerRun = 100;
    const Engine& engine = session.engine();
    const bool dense =
        session.start().bounds() && static_cast<double>(engine.population()) * cellsPerRun >
                                        engine.world().bounds.size().area();
    const char* chosen = engine.asTree() ? treeName : dense ? imageName : listName;
    session.start().save(engine, folder_ / chosen);
    for (const char* name : allNames) {
        if (name != chosen) fs::remove(folder_ / name);
    }
}

std::optional<fs::path> KeptBoard::file() const {
    std::error_code ignored;
    // A crash can leave two; a missing file's time is the earliest there is.
    const fs::path newer = folder_ / std::ranges::max(allNames, {}, [&](const char* name) {
                               return fs::last_write_time(folder_ / name, ignored);
                           });
    return fs::exists(newer, ignored) ? std::optional(newer) : std::nullopt;
}

void KeptBoard::discard() const {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

}  // namespace teralife
