#include <filesystem>

#include "api/state.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/summary.hpp"
#include "core/error.hpp"
#include "core/snapshot.hpp"
#include "core/system.hpp"
#include "core/text.hpp"
#include "media/population_log.hpp"
#include "session/fate.hpp"

namespace teralife::cli {
namespace {

constexpr double secondsPerBatch = 0.05;
constexpr double usualCheckpointSeconds = 60;
constexpr std::uint64_t lastGeneration = std::numeric_limits<std::uint64_t>::max();
/// On the plane, a pattern that sends out a glider never repeats, so a search needs an end.
constexpr std::uint64_t longestSearchOnPlane = 100'000;

/// "board.rle.gz" at generation 7 becomes "board-gen7.rle.gz".
std::string nameAtGeneration(const std::filesystem::path& path, std::uint64_t generation) {
    const std::filesystem::path plain = extensionOf(path) == ".gz" ? path.stem() : path.filename();
    const std::string stem = plain.stem().string();
    return path.parent_path() / fmt::format("{}-gen{}{}", stem, generation,
                                            path.filename().string().substr(stem.size()));
}

std::uint64_t lengthOf(const Options& options, const Start& start) {
    const std::uint64_t room = lastGeneration - start.generation();
    if (options.generations > room) throw Error("the generation count would pass 64 bits");
    return options.generations.value_or(
        start.world().isPlane() ? std::min(room, longestSearchOnPlane) : room);
}

/// For the making of a soup, which on the plane can take minutes.
void stopIfInterrupted(double /*share*/) {
    if (interruptRequested()) throw Error("interrupted before the run began");
}

/// Opens every output first, so that whatever cannot be written is found before the run.
class HeadlessRun {
public:
    HeadlessRun(const Options& options, const Start& start)
        : options_(options),
          start_(start),
          length_(lengthOf(options, start)),
          recorders_(openOutputs(start.world().isPlane() ? frameAround({}) : start.world().bounds)),
          life_(std::make_unique<Life::State>(start, options.engineSettings, options.engine,
                                              length_,
                                              start.soup() ? &stopIfInterrupted : Progress())) {}

    void run() {
        if (options_.untilStable) shortenToFate();
        if (isRecording() && start_.world().isPlane() && !options_.style.region) {
            recorders_ = openOutputs(frameAround(reachOfFrames()));
        }
        if (!isSameFile(options_.checkpoint, options_.file) && !keepCheckpoint())
            throw Error("the run was not started");
        const std::optional<std::string> stop = step();
        for (const auto& recorder : recorders_) recorder->finish();
        const bool isKept = keepCheckpoint();
        if (stop) stopEarly(*stop, isKept && !options_.checkpoint.empty());
        save(options_.output);
        report();
        if (!isKept) throw Error("the last checkpoint is missing");
    }

private:
    Engine& engine() const { return life_.state().settled(); }
    std::uint64_t elapsed() const { return life_.generation() - start_.generation(); }
    bool isRecording() const { return options_.command == Command::record; }
    bool savesBoard() const { return !isRecording() && !options_.output.empty(); }

    std::vector<std::unique_ptr<Recorder>> openOutputs(const Rect& frame) const {
        std::vector<std::unique_ptr<Recorder>> recorders;
        if (isRecording()) {
            Recording recording{options_.output,
                                std::min(length_ / options_.every, lastGeneration - 1) + 1};
            recording.framesPerSecond =
                options_.framesPerSecond.value_or(recording.framesPerSecond);
            recording.style = options_.style;
            recorders.push_back(openRecorder(recording, frame));
        } else if (options_.styled) {
            openStill(options_.output, options_.style, frame);
        } else if (savesBoard()) {
            checkSavable(options_.output, start_.bounds());
        }
        if (!options_.checkpoint.empty()) {
            checkCheckpointSavable(options_.checkpoint, start_.bounds());
            if (!isSameFile(options_.checkpoint, options_.file))
                requireNoUnfinishedRun(options_.checkpoint);
        }
        if (options_.stats.empty() && options_.plot.empty()) return recorders;
        const auto& soup = start_.soup();
        const std::string subject =
            fmt::format("{}; {}, {}",
                        soup ? fmt::format("Soup of density {}, seed {}", soup->density, soup->seed)
                             : std::filesystem::path(options_.file).filename().string(),
                        start_.world().rule.name(), start_.world().description());
        recorders.push_back(
            std::make_unique<PopulationLog>(options_.stats, options_.plot, subject));
        return recorders;
    }

    /// Runs ahead of the run proper, to learn something about it, and then puts the board back.
    void lookAhead(std::string_view purpose, const std::function<void(const Advance&)>& study) {
        const Snapshot first(engine());
        StatusLine status;
        study([&](std::uint64_t generations) {
            while (generations > 0) {
                const std::uint64_t before = life_.generation();
                if (const auto stop = takeBatch(generations)) stopEarly(*stop);
                generations -= life_.generation() - before;
                if (status.isDue())
                    status.show(
                        fmt::format("Generation {}, {}", withCommas(life_.generation()), purpose));
            }
        });
        first.restore(engine());
    }

    void shortenToFate() {
        lookAhead("looking for a cycle",
                  [&](const Advance& advance) { fate_ = findFate(engine(), length_, advance); });
        if (fate_) length_ = fate_->start - start_.generation();
    }

    /// The box around the live cells of every frame.
    Rect reachOfFrames() {
        Rect reach = life_.boundingBox();
        lookAhead("finding how far the pattern spreads", [&](const Advance& advance) {
            for (std::uint64_t frame = 0; frame < length_ / options_.every; ++frame) {
                advance(options_.every);
                reach = reach.united(life_.boundingBox());
            }
        });
        return reach;
    }

    /// These return why the run must end early, if it must.
    std::optional<std::string> takeBatch(std::uint64_t most) {
        if (interruptRequested()) return "interrupted";
        try {
            life_.advanceFor(secondsPerBatch, most);
        } catch (const Error& cause) {
            return fmt::format("{}; stopped", cause.what());
        }
        return std::nullopt;
    }

    std::optional<std::string> step() {
        StatusLine status;
        while (true) {
            std::uint64_t most = length_ - elapsed();
            if (!recorders_.empty()) {
                if (elapsed() % options_.every == 0 && elapsed() / options_.every == frames_)
                    capture();
                most = std::min(most, options_.every - elapsed() % options_.every);
            }
            if (most == 0) return std::nullopt;
            if (sinceCheckpoint_.seconds() >= secondsToCheckpoint_) keepCheckpoint();
            const Stopwatch watch;
            if (auto stop = takeBatch(most)) return stop;
            seconds_ += watch.seconds();
            if (status.isDue()) {
                status.showProgress(static_cast<double>(elapsed()) / static_cast<double>(length_),
                                    "generation " + withCommas(life_.generation()));
            }
        }
    }

    void capture() {
        for (const auto& recorder : recorders_) recorder->capture(engine());
        ++frames_;
    }

    /// A failure is told and returned, since the run itself is worth more than a checkpoint.
    bool keepCheckpoint() {
        constexpr double largestShareOfTime = 0.1;
        if (options_.checkpoint.empty() || checkpointed_ == elapsed()) return true;
        const Stopwatch watch;
        try {
            saveCheckpoint(start_.describe(engine()), start_.generation() + length_,
                           options_.checkpoint);
            checkpointed_ = elapsed();
        } catch (const Error& cause) {
            tell(cause.what());
        }
        secondsToCheckpoint_ = options_.checkpointSeconds.value_or(
            std::max(usualCheckpointSeconds, watch.seconds() / largestShareOfTime));
        sinceCheckpoint_ = {};
        return checkpointed_ == elapsed();
    }

    /// The board so far goes to a name of its own, as it is not what the named file was to hold.
    [[noreturn]] void stopEarly(const std::string& cause, bool isCheckpointed = false) {
        std::string kept;
        if (frames_ != 0 && isRecording()) {
            kept =
                fmt::format("; {} has the first {} frames", options_.output, withCommas(frames_));
        } else if (isCheckpointed) {
            kept = fmt::format("; run {} to resume", options_.checkpoint);
        } else if (savesBoard() && options_.output != "-") {
            const std::string path = nameAtGeneration(options_.output, life_.generation());
            save(path);
            kept = "; the board so far is in " + path;
        }
        throw Error("{} at generation {}{}", cause, withCommas(life_.generation()), kept);
    }

    void save(const std::string& path) {
        if (!savesBoard()) return;
        if (options_.styled) {
            const Rect frame =
                start_.world().isPlane() ? frameAround(life_.boundingBox()) : life_.bounds();
            return openStill(path, options_.style, frame)->capture(engine());
        }
        if (const auto loss = life_.save(path)) tell(*loss);
    }

    void report() const {
        Summary summary = summarise(start_.describe(engine()));
        summary["engine"] = life_.engine();
        summary["device"] = engine().device();
        summary["seconds"] = seconds_;
        const double cells = engine().extent().size().area() * static_cast<double>(length_);
        summary["cells_per_second"] = seconds_ > 0 ? cells / seconds_ : 0;
        if (isRecording()) summary["frames"] = frames_;
        if (options_.untilStable) addFate(summary, fate_);
        if (options_.untilStable && !fate_ && !options_.generations) {
            tell(
                "on the unbounded plane, a pattern that sends out gliders never repeats; --size "
                "gives it edges, and -n a longer search");
        }
        print(summary, options_.json,
              options_.output == "-" || options_.stats == "-" ? stderr : stdout);
    }

    const Options& options_;
    const Start& start_;
    std::uint64_t length_;
    std::vector<std::unique_ptr<Recorder>> recorders_;
    Life life_;
    double seconds_ = 0;
    std::uint64_t frames_ = 0;
    std::optional<Fate> fate_;
    Stopwatch sinceCheckpoint_;
    double secondsToCheckpoint_ = options_.checkpointSeconds.value_or(usualCheckpointSeconds);
    std::optional<std::uint64_t> checkpointed_;  ///< At how many generations into the run.
};

}  // namespace

void runBoard(Options options) {
    const Start start = startFrom(options);
    catchInterrupts();
    HeadlessRun run(options, start);
    tellFreshSeed(options);
    run.run();
}

}  // namespace teralife::cli
