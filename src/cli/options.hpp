#pragma once

#include <optional>
#include <string>

#include "bench/benchmark.hpp"
#include "engines/registry.hpp"
#include "render/picture.hpp"
#include "session/start.hpp"

namespace teralife::cli {

/// teralife, or teralife-mpi.
enum class Program { single, cluster };
enum class Command { window, run, record, convert, info, bench, verify };

/// The command line, checked and typed.
struct Options {
    Command command = Command::window;

    std::string file;    ///< Empty for a soup.
    BoardRequest board;  ///< Parsing leaves its pattern unloaded.
    bool seedIsFresh = true;
    std::string engine = "auto";
    EngineFactory::Settings engineSettings;

    std::string output;
    bool json = false;
    std::optional<std::uint64_t> generations;
    std::uint64_t every = 1;
    bool untilStable = false;
    std::string stats;
    std::string plot;
    std::string checkpoint;
    std::optional<double> checkpointSeconds;
    Coord halo = 0;  ///< 0 if not given.

    PictureStyle style;
    bool styled = false;  ///< Some picture option was given.
    std::optional<double> framesPerSecond;
    bool paused = false;

    bench::Plan benchmark;
};

/// Returns nothing after printing help or the version. Throws a UsageError.
std::optional<Options> parseOptions(Program program, int count, const char* const* arguments);

}  // namespace teralife::cli
