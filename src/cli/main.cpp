#include <cstdio>
#include <cstring>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "core/error.hpp"
#include "core/system.hpp"

namespace teralife::cli {
namespace {

void dispatch(const Options& options) {
    switch (options.command) {
        case Command::window: return openWindow(options);
        case Command::run:
        case Command::record: return runBoard(options);
        case Command::convert: return convert(options);
        case Command::info: return info(options);
        case Command::bench: return benchmark(options);
        case Command::verify: return verify(options);
    }
}

}  // namespace
}  // namespace teralife::cli

int main(int count, char** arguments) {
    using namespace teralife;
    constexpr int failed = 1;
    constexpr int wrongUsage = 2;
    reportWriteFailuresAsErrors();
    try {
        if (const auto options = cli::parseOptions(count, arguments)) cli::dispatch(*options);
        if (std::fflush(stdout) != 0)
            throw Error("cannot write standard output: {}", std::strerror(errno));
        return 0;
    } catch (const UsageError& error) {
        cli::tell(error.what());
        return wrongUsage;
    } catch (const std::bad_alloc&) {
        cli::tell("out of memory");
        return failed;
    } catch (const std::exception& error) {
        cli::tell(error.what());
        return failed;
    }
}
