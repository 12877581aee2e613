#include "main/window_command.hpp"

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "core/error.hpp"
#include "core/stopwatch.hpp"
#include "core/text.hpp"
#include "formats/pattern_file.hpp"

#ifdef TERALIFE_WINDOW
#include "ui/app.hpp"
#endif

namespace teralife::cli {
namespace {

/// Shows that the board runs, and how to go on without a window.
void runForAMoment(const Options& options, const Start& start, std::string_view whyNoWindow) {
    constexpr double seconds = 1;
    // Much further, and a soup is mostly still, which would flatter the figure.
    constexpr std::uint64_t mostGenerations = 3000;
    EngineFactory factory(options.engineSettings);
    const auto engine = factory.make(options.engine, start.world());
    start.loadInto(*engine);
    tell(fmt::format("{}, so the board runs here for a moment instead", whyNoWindow));

    const Stopwatch watch;
    std::uint64_t done = 0;
    while (watch.seconds() < seconds && done < mostGenerations)
        done += engine->advanceFor(seconds / 10, mostGenerations - done);
    const double rate = static_cast<double>(done) / watch.seconds();
    fmt::print("{} generations, {}, on the {} engine ({})\n{} generations/s, {} cells/s\n",
               withCommas(done), start.world().description(), engine->name(), engine->device(),
               trimmed(withPrefix(rate)),
               trimmed(withPrefix(rate * engine->extent().size().area())));
    fmt::print(
        "To go on without a window, use 'teralife run', as in: teralife run -n 1000 -o "
        "board.rle\n");
    if (!options.output.empty())
        throw Error("{} was not written, as there was no window", options.output);
}

}  // namespace

void openWindow(Options options) {
    const Start start = startFrom(options);
    if (!options.output.empty()) checkSavable(options.output, start.bounds());
    tellFreshSeed(options);
#ifdef TERALIFE_WINDOW
    try {
        ui::runWindow(start, {options.file, options.output, options.engine, options.engineSettings,
                              options.paused, options.framesPerSecond, tell});
    } catch (const ui::NoDisplay& cause) {
        runForAMoment(options, start, cause.what());
    }
#else
    runForAMoment(options, start, "this build has no window");
#endif
}

}  // namespace teralife::cli
