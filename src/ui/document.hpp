#pragma once

#include <filesystem>

#include "session/recovery.hpp"
#include "ui/workspace.hpp"

namespace teralife::ui {

/// The board's life among files: opening, saving, pictures, and keeping unsaved edits safe.
class Document {
public:
    Document(Workspace& workspace, const Launch& launch);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    std::string title() const;
    /// Where file dialogs start, with a name to suggest. It has no extension unless it is a file's.
    std::filesystem::path suggestedPath() const;

    /// If these fail or are cancelled, the board stays as it was.
    void newBoard(const BoardRequest& request);
    void open(const std::string& path);

    /// Asks for a name unless the board was saved under one before.
    void save();
    void saveAs(const std::string& path);
    void saveScreenshot(const std::string& path);
    void startRecording(const std::string& path);
    void stopRecording();
    bool isRecording() const { return !recordingPath_.empty(); }

    /// The newest board that an earlier window left unsaved; null if there is none.
    const KeptBoard* offer() const { return leftBehind_.empty() ? nullptr : &leftBehind_.back(); }
    void restoreOffer();
    void discardOffer();
    /// They stay on disk, and are offered again at the next start.
    void postponeOffers() { leftBehind_.clear(); }

    /// Call often: it keeps a copy of unsaved edits every so often.
    void keepEditsIfDue();
    /// Waits for all work, saves to the launch's output if it has one, and keeps unsaved edits.
    void close();

private:
    using Loader =
        std::function<std::unique_ptr<Session>(const KeptBoard::Opener&, const Progress&)>;
    /// `load` runs on the simulation's thread; `loaded` runs there too, once the board is replaced.
    void replaceBoard(const std::string& name, Loader load, Simulation::Command loaded);
    PictureStyle styleOfView() const;
    // On the simulation's thread:
    void keepEdits(const Session& session);
    void dropKeptEdits();

    Workspace& workspace_;
    const Launch& launch_;
    std::string name_;
    std::string savedPath_;
    std::string recordingPath_;
    std::vector<KeptBoard> leftBehind_;
    Stopwatch sinceKept_;
    double secondsBetweenKeeps_;

    // These belong to the simulation's thread.
    std::optional<KeptBoard> kept_;
    std::uint64_t keptRevision_ = 0;
};

}  // namespace teralife::ui
