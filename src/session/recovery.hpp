#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/system.hpp"
#include "session/session.hpp"

namespace teralife {

/// A folder that holds one board with unsaved edits, as an ordinary pattern file. Each window has
/// its own, and locks it, so one that is not locked was left behind.
class KeptBoard {
public:
    /// A new one below `root`. Throws if it cannot be made.
    static KeptBoard create(const std::filesystem::path& root);
    /// Claims those that no running window holds, oldest first.
    static std::vector<KeptBoard> findLeftBehind(const std::filesystem::path& root);

    using Opener = std::function<std::unique_ptr<Session>(const Start&)>;

    /// Keeps the board as it is, and as it was drawn if it has since been run.
    void keep(const Session& session);
    std::unique_ptr<Session> restore(const Opener& open, const Progress& progress = {}) const;
    /// Nothing until a board has been kept.
    std::optional<std::filesystem::path> file() const;
    void discard() const;

private:
    KeptBoard(std::filesystem::path folder, FileLock lock)
        : folder_(std::move(folder)), lock_(std::move(lock)) {}

    KeptBoard drawing() const { return {folder_ / "drawing", lock_}; }
    void write(Pattern pattern) const;
    Pattern load(const Progress& progress) const;

    std::filesystem::path folder_;
    FileLock lock_;
    std::weak_ptr<const Snapshot> keptDrawing_;
};

}  // namespace teralife
