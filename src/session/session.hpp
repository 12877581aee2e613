#pragma once

#include <memory>
#include <string>
#include <utility>

#include "engines/registry.hpp"
#include "session/brush.hpp"
#include "session/history.hpp"
#include "session/landmarks.hpp"
#include "session/start.hpp"

namespace teralife {

/// A board that is being edited and run, with its history. Whatever throws leaves it as it was.
class Session {
public:
    static constexpr double defaultHistoryBytes = 512e6;

    /// `factory` must outlive the session.
    Session(EngineFactory& factory, Start start, std::string engineName,
            const Progress& progress = {}, double historyBytes = defaultHistoryBytes);

    const Engine& engine() const { return *engine_; }
    const Start& start() const { return start_; }
    /// As it was asked for, so possibly "auto".
    const std::string& engineName() const { return engineName_; }
    EngineFactory& factory() const { return factory_; }

    /// Joins the stroke under way, as do any generations, until endStroke.
    void stroke(Point from, Point to, const Brush& brush);
    void endStroke();

    // Each of these is one step of the history.
    /// Adds the live cells. Throws if some would be off the board.
    void paste(Point at, const Board& cells);
    void clear(const Rect& region);
    void randomise(const Rect& region, const Soup& soup);
    /// Throws if turnedInPlace is off the board.
    void turn(const Rect& region, Turn turn);
    void setRule(const Rule& rule);
    /// Back to the first generation, with whatever was drawn there.
    void reset();

    /// Takes one batch of up to `most` generations, and returns how many. Batches make one step of
    /// the history until endRun or any other change.
    std::uint64_t advance(std::uint64_t most);
    void endRun();
    /// Goes back to this generation or to an earlier one from which advancing leads to it. With
    /// that advance, and any rewinds that follow, it is one step of the history.
    void rewindTo(std::uint64_t generation);

    bool canUndo() const { return history_.ruleAfterUndo().has_value(); }
    bool canRedo() const { return history_.ruleAfterRedo().has_value(); }
    void undo();
    void redo();

    /// No cell changes.
    void switchEngine(const std::string& name);

    /// As Start::save. Edits stay unsaved if the format loses something.
    std::optional<std::string> save(const std::string& path, const Progress& progress = {});
    bool hasUnsavedEdits() const { return unsaved_; }
    void markUnsaved();
    /// The first generation as it was drawn, once the board has run on from it; otherwise null.
    SharedSnapshot drawnStart() const;
    /// Takes up a run that once started from this board. `later` is where it had got to.
    void resume(const Pattern& later);

    /// The region that may have changed since the last call.
    Rect takeChanged() { return std::exchange(changed_, {}); }
    /// Goes up with every change to the cells.
    std::uint64_t revision() const { return revision_; }
    /// All the time spent stepping.
    double steppingSeconds() const { return steppingSeconds_; }

private:
    enum class Activity { none, running, stroking, rewinding };

    void begin(Activity activity);
    bool isAtStart() const { return engine_->generation() == start_.generation(); }
    void keepDrawnStart();
    void noteChange(const Rect& region);
    void noteEdit(const Rect& region);
    /// A copy of the region, or of the whole plane if that is smaller.
    void rememberSparse(const Rect& region);
    void write(Point at, const Board& cells, Blend blend);
    void rebuild(const std::string& engineName, const Rule& rule);
    void travel(const std::optional<Rule>& rule, Rect (History::*cross)(Engine&, const Rule&));

    EngineFactory& factory_;
    Start start_;
    std::string engineName_;
    std::unique_ptr<Engine> engine_;
    History history_;
    Landmarks landmarks_;
    std::uint64_t rewoundTo_ = 0;
    double steppingSeconds_ = 0;
    Activity activity_ = Activity::none;
    Rect changed_;
    std::uint64_t revision_ = 0;
    bool unsaved_ = false;
    /// The first generation as it was when last run from, if it differs from `start_`.
    SharedSnapshot drawnStart_;
    bool startNeedsKeeping_ = false;
    /// Whether running from the first generation would still retrace this board's past.
    bool canReplay_ = true;
};

}  // namespace teralife
