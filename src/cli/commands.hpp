#pragma once

#include "cli/options.hpp"
#include "formats/pattern_file.hpp"

namespace teralife::cli {

/// Parses the arguments and runs `command`. Returns the exit status, having told of any failure.
int runProgram(Program program, int count, const char* const* arguments,
               const std::function<void(Options)>& command);

/// `run` and `record`.
void runBoard(Options options);
void convert(const Options& options);
void info(const Options& options);
void benchmark(const Options& options);
void verify(const Options& options);

/// Puts what the file held into the options. A checkpoint also says how long the run is.
void takePattern(Options& options, LoadedPattern loaded);
/// Loads the file, if there is one and that has not been done.
Start startFrom(Options& options);
/// So that a soup which the user did not seed can be made again.
void tellFreshSeed(const Options& options);

}  // namespace teralife::cli
