#include <filesystem>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/summary.hpp"
#include "core/error.hpp"
#include "core/snapshot.hpp"
#include "core/system.hpp"
#include "core/text.hpp"
#include "formats/pattern_file.hpp"
#include "media/population_log.hpp"
#include "session/batcher.hpp"
#include "session/fate.hpp"

namespace teralife::cli {
namespace {

constexpr double secondsPerBatch = 0.05;

/// "board.rle.gz" at generation 7 becomes "board-gen7.rle.gz".
std::string nameAtGeneration(const std::filesystem::path& path, std::uint64_t generation) {
    const std::filesystem::path plain = extensionOf(path) == ".gz" ? path.stem() : path.filename();
    const std::string stem = plain.stem().string();
    return path.parent_path() / fmt::format("{}-gen{}{}", stem, generation,
                                            path.filename().string().substr(stem.size()));
}

/// Opens every output first, so that whatever cannot be written is found before the run.
class HeadlessRun {
public:
    explicit HeadlessRun(const Options& options)
        : options_(options),
          start_(startFrom(options)),
          length_(options.generations.value_or(lastGeneration - start_.generation())),
          factory_(options.engineSettings) {
        if (length_ > lastGeneration - start_.generation())
            throw Error("the generation count would pass 64 bits");
        catchInterrupts();
        openOutputs();
        engine_ = factory_.make(options.engine, start_.world(), length_);
        start_.loadInto(*engine_);
    }

    void run() {
        if (options_.untilStable) shortenToFate();
        step();
        for (const auto& recorder : recorders_) recorder->finish();
        if (elapsed() < length_) stopEarly();
        save(options_.output);
        report();
    }

private:
    static constexpr std::uint64_t lastGeneration = std::numeric_limits<std::uint64_t>::max();

    std::uint64_t elapsed() const { return engine_->generation() - start_.generation(); }
    bool savesBoard() const { return options_.command == Command::run && !options_.output.empty(); }

    void openOutputs() {
        const Rect& bounds = start_.world().bounds;
        if (options_.command == Command::record) {
            Recording recording{options_.output,
                                std::min(length_ / options_.every, lastGeneration - 1) + 1};
            recording.framesPerSecond =
                options_.framesPerSecond.value_or(recording.framesPerSecond);
            recording.style = options_.style;
            recorders_.push_back(openRecorder(recording, bounds));
        } else if (options_.styled) {
            openStill(options_.output, options_.style, bounds);
        } else if (savesBoard()) {
            checkSavable(options_.output, start_.statedBounds());
        }
        if (options_.stats.empty() && options_.plot.empty()) return;
        const auto& soup = start_.soup();
        const std::string subject =
            fmt::format("{}; {} on a {} {}",
                        soup ? fmt::format("Soup of density {}, seed {}", soup->density, soup->seed)
                             : std::filesystem::path(options_.file).filename().string(),
                        start_.world().rule.name(), toString(bounds.size()),
                        start_.world().edges == Edges::wrap ? "torus" : "board");
        recorders_.push_back(
            std::make_unique<PopulationLog>(options_.stats, options_.plot, subject));
    }

    /// The search runs ahead and back again, so the run proper starts afresh once its end is known.
    void shortenToFate() {
        const Snapshot first = Snapshot::of(*engine_);
        Batcher searching(secondsPerBatch);
        StatusLine status;
        fate_ = findFate(*engine_, length_, [&](std::uint64_t generations) {
            while (generations > 0) {
                if (interruptRequested()) {
                    throw Error("interrupted at generation {}, before the board was found stable",
                                withCommas(engine_->generation()));
                }
                generations -= searching.advance(*engine_, generations);
                if (status.isDue())
                    status.show("Looking for a cycle: generation " +
                                withCommas(engine_->generation()));
            }
        });
        if (fate_) length_ = fate_->start - start_.generation();
        first.restore(*engine_);
    }

    void step() {
        StatusLine status;
        // A pattern on a stand-in for the plane is watched, so that meeting the edge is never
        // silent.
        std::uint64_t nextEdgeCheck = start_.statedBounds() ? lastGeneration : 0;
        while (true) {
            std::uint64_t most = length_ - elapsed();
            if (!recorders_.empty()) {
                const std::uint64_t sinceFrame = elapsed() % options_.every;
                if (sinceFrame == 0) capture();
                most = std::min(most, options_.every - sinceFrame);
            }
            if (most == 0 || interruptRequested()) return;
            if (elapsed() == nextEdgeCheck) nextEdgeCheck = checkEdge();
            batcher_.advance(*engine_, std::min(most, nextEdgeCheck - elapsed()));
            if (status.isDue()) {
                status.showProgress(static_cast<double>(elapsed()) / static_cast<double>(length_),
                                    "generation " + withCommas(engine_->generation()));
            }
        }
    }

    void capture() {
        for (const auto& recorder : recorders_) recorder->capture(*engine_);
        ++frames_;
    }

    /// Returns when to check again: no cell can move more than one place a generation.
    std::uint64_t checkEdge() {
        const Rect box = engine_->census().box;
        if (box.empty()) return lastGeneration;
        const Rect& bounds = start_.world().bounds;
        auto room = static_cast<std::uint64_t>(
            std::min({box.x - bounds.x, box.y - bounds.y, bounds.right() - box.right(),
                      bounds.bottom() - box.bottom()}));
        if (room > engine_->stride()) room -= room % engine_->stride();
        if (room > 0) return elapsed() + room;
        metEdgeAt_ = engine_->generation();
        return lastGeneration;
    }

    /// The board so far goes to a name of its own, as it is not what the named file was to hold.
    [[noreturn]] void stopEarly() {
        std::string kept;
        if (options_.command == Command::record) {
            kept =
                fmt::format("; {} has the first {} frames", options_.output, withCommas(frames_));
        } else if (savesBoard() && options_.output != "-") {
            const std::string path = nameAtGeneration(options_.output, engine_->generation());
            save(path);
            kept = "; the board so far is in " + path;
        }
        throw Error("interrupted at generation {}{}", withCommas(engine_->generation()), kept);
    }

    void save(const std::string& path) {
        if (!savesBoard()) return;
        if (options_.styled)
            return openStill(path, options_.style, start_.world().bounds)->capture(*engine_);
        if (const auto loss = start_.save(*engine_, path)) tell(*loss);
    }

    void report() const {
        const Size size = start_.world().bounds.size();
        if (metEdgeAt_) {
            tell(
                fmt::format("the pattern met the edge of its {} board at generation {}; a larger "
                            "--size gives it more room",
                            toString(size), withCommas(*metEdgeAt_)));
        }
        const double seconds = batcher_.seconds();
        Summary summary = summarise(start_.describe(*engine_));
        summary["engine"] = engine_->name();
        summary["device"] = engine_->device();
        summary["seconds"] = seconds;
        summary["cells_per_second"] =
            seconds > 0 ? size.area() * static_cast<double>(length_) / seconds : 0;
        if (options_.command == Command::record) summary["frames"] = frames_;
        if (options_.untilStable) {
            constexpr std::array kinds{"empty", "still", "periodic"};
            summary["fate"] = fate_ ? kinds[static_cast<std::size_t>(fate_->kind)] : "unsettled";
            summary["period"] = fate_ ? Summary(fate_->period) : Summary();
            summary["stable_since"] = fate_ ? Summary(fate_->start) : Summary();
        }
        print(summary, options_.json,
              options_.output == "-" || options_.stats == "-" ? stderr : stdout);
    }

    const Options& options_;
    Start start_;
    std::uint64_t length_;
    EngineFactory factory_;
    std::unique_ptr<Engine> engine_;
    std::vector<std::unique_ptr<Recorder>> recorders_;
    Batcher batcher_{secondsPerBatch};
    std::uint64_t frames_ = 0;
    std::optional<Fate> fate_;
    std::optional<std::uint64_t> metEdgeAt_;
};

}  // namespace

Start startFrom(const Options& options) {
    BoardRequest request = options.board;
    if (!options.file.empty()) request.pattern = loadPattern(options.file).pattern;
    return Start(request);
}

void tellFreshSeed(const Options& options) {
    if (options.file.empty() && options.seedIsFresh)
        tell(fmt::format("seed {}", options.board.soup.seed));
}

void runBoard(const Options& options) {
    HeadlessRun run(options);
    tellFreshSeed(options);
    run.run();
}

}  // namespace teralife::cli
