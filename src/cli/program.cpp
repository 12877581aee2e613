#include <cstring>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "core/error.hpp"
#include "core/system.hpp"

namespace teralife::cli {

int runProgram(Program program, int count, const char* const* arguments,
               const std::function<void(Options)>& command) {
    constexpr int failed = 1;
    constexpr int wrongUsage = 2;
    reportWriteFailuresAsErrors();
    try {
        if (auto options = parseOptions(program, count, arguments)) command(std::move(*options));
        if (std::fflush(stdout) != 0)
            throw Error("cannot write standard output: {}", std::strerror(errno));
        return 0;
    } catch (const UsageError& error) {
        tell(error.what());
        return wrongUsage;
    } catch (const std::bad_alloc&) {
        tell("out of memory");
        return failed;
    } catch (const std::exception& error) {
        tell(error.what());
        return failed;
    }
}

void takePattern(Options& options, LoadedPattern loaded) {
    options.board.pattern = std::move(loaded.pattern);
    if (options.command != Command::run || options.generations || options.untilStable) return;
    if (!loaded.mark)
        throw UsageError("run needs -n or --until-stable, unless it resumes a checkpoint");
    // The run goes on as it was: to the same end, and as safely.
    options.generations = loaded.mark->goal - options.board.pattern->generation;
    if (!options.checkpoint.empty() || options.file == "-") return;
    const Pattern& saved = *options.board.pattern;
    const Start asked(options.board);
    if (asked.world().rule != saved.rule || asked.bounds() != saved.bounds)
        throw UsageError(
            "resuming would replace {} with a run on another board or rule; give -n to leave it "
            "alone",
            options.file);
    options.checkpoint = options.file;
}

Start startFrom(Options& options) {
    if (!options.file.empty() && !options.board.pattern)
        takePattern(options, loadPattern(options.file));
    return Start(options.board);
}

void tellFreshSeed(const Options& options) {
    if (options.file.empty() && options.seedIsFresh)
        tell(fmt::format("seed {}", options.board.soup.seed));
}

}  // namespace teralife::cli
