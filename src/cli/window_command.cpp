#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/pattern_file.hpp"
#include "session/batcher.hpp"

#ifdef TERALIFE_WINDOW
#include "ui/app.hpp"
#endif

namespace teralife::cli {
namespace {

/// Shows that the board runs, and how to go on without a window.
void runForAMoment(const Options& options, const Start& start, std::string_view whyNoWindow) {
    constexpr double seconds = 1;
    constexpr std::uint64_t mostGenerations = 1'000'000;
    EngineFactory factory(options.engineSettings);
    const auto engine = factory.make(options.engine, start.world());
    start.loadInto(*engine);
    tell(fmt::format("{}, so the board runs here for a moment instead", whyNoWindow));

    Batcher batcher(seconds / 10);
    std::uint64_t done = 0;
    while (batcher.seconds() < seconds && done < mostGenerations)
        done += batcher.advance(*engine, mostGenerations - done);
    const Size size = start.world().bounds.size();
    const double rate = static_cast<double>(done) / batcher.seconds();
    fmt::print("{} generations of a {} board on the {} engine ({})\n{} generations/s, {} cells/s\n",
               withCommas(done), toString(size), engine->name(), engine->device(),
               trimmed(withPrefix(rate)), trimmed(withPrefix(rate * size.area())));
    fmt::print(
        "To go on without a window, use 'teralife run', as in: teralife run -n 1000 -o "
        "board.rle\n");
    if (!options.output.empty())
        throw Error("{} was not written, as there was no window", options.output);
}

}  // namespace

void openWindow(const Options& options) {
    const Start start = startFrom(options);
    if (!options.output.empty()) checkSavable(options.output, start.statedBounds());
    tellFreshSeed(options);
#ifdef TERALIFE_WINDOW
    try {
        ui::runWindow(start,
                      {options.file, options.output, options.engine, options.engineSettings.threads,
                       options.paused, options.framesPerSecond, tell});
    } catch (const ui::NoDisplay& cause) {
        runForAMoment(options, start, cause.what());
    }
#else
    runForAMoment(options, start, "this build has no window");
#endif
}

}  // namespace teralife::cli
