#include "session/session.hpp"

#include "core/error.hpp"
#include "core/stopwatch.hpp"
#include "core/text.hpp"
#include "engines/cpu/kernels.hpp"
#include "session/turning.hpp"

namespace teralife {
namespace {

/// Short enough that an edit waits less than a frame for its turn.
constexpr double secondsPerBatch = 0.008;

/// Too much of the plane to handle cell by cell.
bool isVastOnPlane(const Rect& region, const Engine& engine) {
    constexpr double mostCells = 0x1p30;
    return engine.world().isPlane() && region.size().area() > mostCells;
}

void requireNotVast(const Rect& region, const Engine& engine) {
    if (isVastOnPlane(region, engine))
        throw Error("{} cells are too many for this edit; select fewer", toString(region.size()));
}

void requireOnBoard(const Rect& region, const Engine& engine) {
    if (engine.world().bounds.contains(region)) return;
    throw Error("{} cells do not fit there: part would be off the board", toString(region.size()));
}

}  // namespace

Session::Session(EngineFactory& factory, Start start, std::string engineName,
                 const Progress& progress, double historyBytes)
    : factory_(factory),
      start_(std::move(start)),
      engineName_(std::move(engineName)),
      engine_(factory.make(engineName_, start_.world())),
      history_(historyBytes),
      landmarks_(historyBytes / 4),
      changed_(start_.world().bounds) {
    start_.loadInto(*engine_, progress);
}

void Session::begin(Activity activity) {
    if (activity == Activity::none || activity != activity_) history_.endStep();
    activity_ = activity;
}

void Session::noteChange(const Rect& region) {
    changed_ = changed_.united(region.clipped(engine_->world().bounds));
    ++revision_;
}

void Session::noteEdit(const Rect& region) {
    noteChange(region);
    markUnsaved();
    engine_->forgetPace();
    landmarks_.forget();
    canReplay_ = isAtStart();
}

void Session::markUnsaved() {
    unsaved_ = true;
    startNeedsKeeping_ = startNeedsKeeping_ || isAtStart();
}

void Session::keepDrawnStart() {
    if (!startNeedsKeeping_ || !isAtStart()) return;
    drawnStart_ = std::make_shared<Snapshot>(*engine_);
    startNeedsKeeping_ = false;
}

SharedSnapshot Session::drawnStart() const {
    return isAtStart() ? nullptr : drawnStart_;
}

void Session::resume(const Pattern& later) {
    keepDrawnStart();
    setRule(later.rule);
    begin(Activity::none);
    history_.beforeChangingAll(*engine_);
    engine_->clear(engine_->census().box);
    engine_->paint(*later.cells);
    engine_->setGeneration(later.generation);
    noteEdit(engine_->world().bounds);
}

void Session::rememberSparse(const Rect& region) {
    const auto isMostlyDead = [&] {
        const double words = Size{wordsFor(region.width), region.height}.area();
        return words > static_cast<double>(engine_->population());
    };
    if (isVastOnPlane(region, *engine_) || (engine_->world().isPlane() && isMostlyDead())) {
        history_.beforeChangingAll(*engine_);
    } else {
        history_.beforeWriting(*engine_, region);
    }
}

void Session::write(Point at, const Board& cells, Blend blend) {
    const Rect region = Rect::at(at, cells.size());
    history_.beforeWriting(*engine_, region);
    engine_->write(at, cells, blend);
    noteEdit(region);
}

void Session::stroke(Point from, Point to, const Brush& brush) {
    // A stroke costs time and memory for each cell of its length.
    constexpr Coord longestOnPlane = 1 << 17;
    if (const Rect span = Rect::spanning(from, to);
        engine_->world().isPlane() && std::max(span.width, span.height) > longestOnPlane) {
        throw Error("a stroke of {} cells is too long; zoom in", toString(span.size()));
    }
    begin(Activity::stroking);
    forEachStrokePatch(from, to, brush, engine_->world().bounds, [&](Point at, const Board& cells) {
        write(at, cells, brush.erases ? Blend::erase : Blend::paint);
    });
}

void Session::endStroke() {
    if (activity_ == Activity::stroking) begin(Activity::none);
}

void Session::paste(Point at, const Board& cells) {
    requireOnBoard(cellsOf(cells, at)->census().box, *engine_);
    begin(Activity::none);
    write(at, cells, Blend::paint);
}

void Session::clear(const Rect& region) {
    begin(Activity::none);
    const Rect live = region.clipped(engine_->census().box);
    if (live.empty()) return;
    rememberSparse(live);
    engine_->clear(live);
    noteEdit(live);
}

void Session::randomise(const Rect& region, const Soup& soup) {
    requireNotVast(region, *engine_);
    begin(Activity::none);
    const Rect& bounds = engine_->world().bounds;
    forEachBand(region.clipped(bounds), [&](const Rect& band) {
        write(band.origin(), soup.cells(band.moved(-bounds.origin()), cpu::fastestSoupRow()),
              Blend::replace);
    });
}

void Session::turn(const Rect& region, Turn turn) {
    const Rect target = turnedInPlace(region, turn);
    requireOnBoard(target, *engine_);
    if (auto* plane = dynamic_cast<PlaneEngine*>(engine_.get())) {
        constexpr std::uint64_t quickToTurn = 1 << 24;
        if (plane->population() > quickToTurn) requireNotVast(region, *engine_);
        const SharedCells turned = turnedCells(*plane, region, turn);
        begin(Activity::none);
        rememberSparse(region);
        rememberSparse(target);
        plane->replace(region, *turned);
        return noteEdit(region.united(target));
    }
    const Board turned = engine_->read(region).turned(turn);
    begin(Activity::none);
    write(region.origin(), Board(region.size()), Blend::replace);
    write(target.origin(), turned, Blend::paint);
}

void Session::rebuild(const std::string& engineName, const Rule& rule) {
    engine_ = factory_.copyOf(*engine_, engineName, rule);
    noteChange(engine_->world().bounds);
}

void Session::switchEngine(const std::string& name) {
    rebuild(name, engine_->world().rule);
    engineName_ = name;
}

void Session::setRule(const Rule& rule) {
    const Rule before = engine_->world().rule;
    if (rule == before) return;
    rebuild(engineName_, rule);
    begin(Activity::none);
    history_.afterChangingRule(before);
    landmarks_.forget();
    canReplay_ = isAtStart();
}

void Session::reset() {
    if (isAtStart()) return;
    begin(Activity::none);
    history_.beforeChangingAll(*engine_);
    if (drawnStart_) {
        drawnStart_->restore(*engine_);
    } else {
        if (!start_.soup() || start_.world().isPlane()) engine_->clear(engine_->census().box);
        start_.loadInto(*engine_);
    }
    noteChange(engine_->world().bounds);
    engine_->forgetPace();
    landmarks_.forget();
    canReplay_ = true;
}

std::uint64_t Session::advance(std::uint64_t most) {
    keepDrawnStart();
    const bool isReplaying = activity_ == Activity::rewinding && engine_->generation() < rewoundTo_;
    if (activity_ != Activity::stroking && !isReplaying) begin(Activity::running);
    history_.beforeChangingAll(*engine_);
    noteChange(engine_->world().bounds);
    const Stopwatch watch;
    const std::uint64_t taken = engine_->advanceFor(secondsPerBatch, most);
    const double seconds = watch.seconds();
    steppingSeconds_ += seconds;
    landmarks_.afterStepping(*engine_, seconds);
    return taken;
}

void Session::endRun() {
    if (activity_ == Activity::running) begin(Activity::none);
}

void Session::rewindTo(std::uint64_t generation) {
    if (generation >= engine_->generation()) return;
    const Rule ruleNow = engine_->world().rule;
    auto [board, rule] = history_.newestUpTo(generation);
    const SharedSnapshot landmark = landmarks_.backTo(generation);
    if (landmark && (!board || board->generation() < landmark->generation())) {
        board = landmark;
        rule = ruleNow;
    }
    if (!board) {
        if (canReplay_ && generation >= start_.generation()) return reset();
        throw Error("the history does not reach back to generation {}", withCommas(generation));
    }
    // Not by undoing, since the replay would then wipe out the edits that it had passed.
    begin(Activity::rewinding);
    history_.beforeChangingAll(*engine_);
    if (rule != ruleNow) rebuild(engineName_, rule);
    board->restore(*engine_);
    rewoundTo_ = generation;
    noteChange(engine_->world().bounds);
    engine_->forgetPace();
}

void Session::travel(const std::optional<Rule>& rule,
                     Rect (History::*cross)(Engine&, const Rule&)) {
    if (!rule) return;
    const Rule before = engine_->world().rule;
    if (*rule != before) rebuild(engineName_, *rule);
    begin(Activity::none);
    landmarks_.forget();
    const std::uint64_t generation = engine_->generation();
    const Rect touched = (history_.*cross)(*engine_, before);
    if (generation == engine_->generation()) return noteEdit(touched);
    // Only time has moved, so there is nothing new to save.
    noteChange(touched);
    engine_->forgetPace();
}

void Session::undo() {
    travel(history_.ruleAfterUndo(), &History::undo);
}

void Session::redo() {
    travel(history_.ruleAfterRedo(), &History::redo);
}

std::optional<std::string> Session::save(const std::string& path, const Progress& progress) {
    auto loss = start_.save(*engine_, path, progress);
    unsaved_ = unsaved_ && loss;
    return loss;
}

}  // namespace teralife
