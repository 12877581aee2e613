#include "session/recovery.hpp"

#include <random>

#include "core/error.hpp"
#include "formats/codecs.hpp"
#include "formats/header.hpp"
#include "formats/pattern_file.hpp"

namespace teralife {
namespace {

namespace fs = std::filesystem;

constexpr const char* listName = "board.rle";
constexpr const char* imageName = "board.pbm";
constexpr const char* treeName = "board.mc";
/// The box around a pattern on the plane. A last comment says where it lies.
constexpr const char* placedImageName = "plane.pbm";
constexpr std::array allNames{listName, imageName, treeName, placedImageName};

/// Whichever is quickest to write, of those that can hold it.
const char* nameFor(const Pattern& pattern) {
    constexpr double cellsPerRun = 100;
    constexpr std::uint64_t quickToList = 100'000;
    if (pattern.cells->asTree()) return treeName;
    const auto [population, box] = pattern.cells->census();
    const Size size = pattern.bounds ? pattern.bounds->size : box.size();
    const bool isDense = static_cast<double>(population) * cellsPerRun > size.area();
    if (pattern.bounds) return isDense ? imageName : listName;
    if (isDense && population > quickToList && size.area() <= mostUnboundedPixels &&
        std::max(size.width, size.height) <= maxBoardSide)
        return placedImageName;
    return population <= mostCellsListed ? listName : treeName;
}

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

void KeptBoard::keep(const Session& session) {
    const Pattern now = session.start().describe(session.engine());
    const SharedSnapshot drawn = session.drawnStart();
    if (drawn && drawn != keptDrawing_.lock()) {
        Pattern start = now;
        start.cells = drawn->cells();
        start.generation = drawn->generation();
        fs::create_directory(drawing().folder_);
        drawing().write(start);
    }
    write(now);
    if (!drawn) drawing().discard();
    keptDrawing_ = drawn;
}

std::unique_ptr<Session> KeptBoard::restore(const Opener& open, const Progress& progress) const {
    const bool hasDrawing = drawing().file().has_value();
    auto session = open(Start({(hasDrawing ? drawing() : *this).load(progress)}));
    session->markUnsaved();
    if (hasDrawing) session->resume(load(progress));
    return session;
}

void KeptBoard::write(Pattern pattern) const {
    const char* chosen = nameFor(pattern);
    if (chosen == placedImageName) {
        const Point corner = imageFrame(pattern).origin();
        pattern.notes.comments.push_back(fmt::format("{} {}", corner.x, corner.y));
    }
    savePattern(pattern, folder_ / chosen);
    for (const char* name : allNames) {
        if (name != chosen) fs::remove(folder_ / name);
    }
}

Pattern KeptBoard::load(const Progress& progress) const {
    const fs::path path = file().value_or(folder_ / listName);
    Pattern pattern = loadPattern(path, progress).pattern;
    if (path.filename() != placedImageName) return pattern;
    std::vector<std::string>& comments = pattern.notes.comments;
    const auto corner = comments.empty() ? std::nullopt : parsePoint(comments.back());
    if (!corner) throw Error("{}: its last comment does not say where it lies", path.string());
    comments.pop_back();
    pattern.cells = moved(pattern.cells, *corner - imageFrame(pattern).origin());
    pattern.bounds.reset();
    return pattern;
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
