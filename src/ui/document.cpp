#include "ui/document.hpp"

#include <cmath>

#include "formats/pattern_file.hpp"

namespace teralife::ui {
namespace {

namespace fs = std::filesystem;

constexpr double shortestKeepInterval = 10;
/// Keeping a huge board takes seconds; it may have this share of the time.
constexpr double keepingShare = 0.02;

fs::path recoveryFolder() {
    return stateFolder() / "unsaved";
}

std::string fileNameOf(const std::string& path) {
    return fs::path(path).filename().string();
}

}  // namespace

Document::Document(Workspace& workspace, const Launch& launch)
    : workspace_(workspace),
      launch_(launch),
      name_(launch.file == "-" ? "" : launch.file),
      leftBehind_(KeptBoard::findLeftBehind(recoveryFolder())),
      secondsBetweenKeeps_(shortestKeepInterval) {
    if (std::error_code ignored; fs::is_regular_file(name_, ignored))
        workspace.settings.noteRecent(fs::absolute(name_));
}

std::string Document::title() const {
    return fmt::format("{}{} - Teralife", workspace_.status().unsaved ? "*" : "",
                       name_.empty() ? "Untitled" : fileNameOf(name_));
}

fs::path Document::suggestedPath() const {
    return fs::absolute(name_.empty() ? "board" : name_);
}

void Document::keepEdits(const Session& session) {
    if (!session.hasUnsavedEdits()) return;
    if (!kept_) kept_ = KeptBoard::create(recoveryFolder());
    kept_->keep(session);
}

void Document::dropKeptEdits() {
    if (kept_) kept_->discard();
    kept_.reset();
}

void Document::keepEditsIfDue() {
    if (!workspace_.status().unsaved) sinceKept_ = {};
    if (sinceKept_.seconds() < secondsBetweenKeeps_) return;
    sinceKept_ = {};
    workspace_.edit([this](const Session& session) {
        if (session.revision() == std::exchange(keptRevision_, session.revision())) return;
        const Stopwatch watch;
        keepEdits(session);
        workspace_.link.reply([this, seconds = watch.seconds()] {
            secondsBetweenKeeps_ = std::max(shortestKeepInterval, seconds / keepingShare);
        });
    });
}

void Document::replaceBoard(const std::string& name, Loader load, Simulation::Command loaded) {
    stopRecording();
    workspace_.link.postTask(
        "Opening " + fileNameOf(name),
        [this, name, load = std::move(load), loaded = std::move(loaded)](Stage& stage,
                                                                         const Progress& progress) {
            const Session& old = *stage.session;
            const auto openSession = [&](const Start& start) {
                const bool engineFits = start.world().isPlane() || old.engineName() != "hashlife";
                return std::make_unique<Session>(old.factory(), start,
                                                 engineFits ? old.engineName() : "auto", progress);
            };
            auto next = load(openSession, progress);
            // The old board's edits are not lost with it: they join the boards on offer.
            keepEdits(old);
            keptRevision_ = 0;
            const std::optional<KeptBoard> abandoned = std::exchange(kept_, std::nullopt);
            stage = {std::move(next), false, false, stage.generationsPerSecond};
            workspace_.link.reply([this, name, abandoned] {
                name_ = name;
                savedPath_.clear();
                if (abandoned) leftBehind_.push_back(*abandoned);
                workspace_.selection = {};
                workspace_.fitFreshBoard();
            });
            loaded(stage);
        });
}

void Document::newBoard(const BoardRequest& request) {
    replaceBoard(
        "",
        [request](const KeptBoard::Opener& open, const Progress&) { return open(Start(request)); },
        [](Stage&) {});
}

void Document::open(const std::string& path) {
    replaceBoard(
        path,
        [path](const KeptBoard::Opener& open, const Progress& progress) {
            return open(Start({loadPattern(path, progress).pattern}));
        },
        [this, path](Stage&) {
            workspace_.link.reply([this, path] { workspace_.settings.noteRecent(path); });
        });
}

void Document::restoreOffer() {
    const KeptBoard offered = leftBehind_.back();
    leftBehind_.pop_back();
    replaceBoard("", std::bind_front(&KeptBoard::restore, offered),
                 [this, offered](Stage&) { kept_ = offered; });
}

void Document::discardOffer() {
    leftBehind_.back().discard();
    leftBehind_.pop_back();
}

void Document::save() {
    if (savedPath_.empty()) {
        workspace_.dialog = Dialog::save;
    } else {
        saveAs(savedPath_);
    }
}

void Document::saveAs(const std::string& path) {
    workspace_.link.postTask("Saving " + fileNameOf(path), [this, path](Stage& stage,
                                                                        const Progress& progress) {
        const auto loss = stage.session->save(path, progress);
        if (!loss) dropKeptEdits();
        workspace_.link.reply([this, path, loss] {
            name_ = savedPath_ = path;
            workspace_.settings.noteRecent(path);
            workspace_.say(fmt::format("Saved {}{}", fileNameOf(path), loss ? "; " + *loss : ""));
        });
    });
}

PictureStyle Document::styleOfView() const {
    const double scale = workspace_.camera.scale();
    const Rect visible = workspace_.camera.visibleCells().clipped(workspace_.bounds());
    constexpr double smallestWithLines = 6;
    return {visible.empty() ? workspace_.bounds() : visible,
            scale >= 1 ? std::round(scale) : std::exp2(std::round(std::log2(scale))),
            workspace_.theme(), workspace_.settings.gridLines && scale >= smallestWithLines};
}

void Document::saveScreenshot(const std::string& path) {
    workspace_.edit([this, path, style = styleOfView()](const Session& session) {
        openStill(path, style, session.engine().world().bounds)->capture(session.engine());
        workspace_.link.reply([this, path] { workspace_.say("Saved " + fileNameOf(path)); });
    });
}

void Document::startRecording(const std::string& path) {
    Recording recording{path};
    recording.style = styleOfView();
    workspace_.edit([this, recording](const Session& session) {
        auto recorder = openRecorder(recording, session.engine().world().bounds);
        recorder->capture(session.engine());
        workspace_.link.recorder = std::move(recorder);
        workspace_.link.reply([this, path = recording.path] { recordingPath_ = path; });
    });
}

void Document::stopRecording() {
    workspace_.edit([this, path = std::exchange(recordingPath_, {})](Session&) {
        const std::unique_ptr<Recorder> recorder = std::move(workspace_.link.recorder);
        if (!recorder) return;
        recorder->finish();
        workspace_.link.reply([this, path] { workspace_.say("Saved " + fileNameOf(path)); });
    });
}

void Document::close() {
    stopRecording();
    workspace_.link.simulation().call([this](Stage& stage) {
        stage.pause();
        Session& session = *stage.session;
        try {
            if (!launch_.output.empty()) {
                if (const auto loss = session.save(launch_.output)) launch_.tell(*loss);
                if (!session.hasUnsavedEdits()) dropKeptEdits();
            }
        } catch (const Error&) {
            session.markUnsaved();
            keepEdits(session);
            throw;
        }
        keepEdits(session);
        if (kept_) launch_.tell("the unsaved board is kept, and will be offered at the next start");
    });
    workspace_.link.receive();
}

}  // namespace teralife::ui
