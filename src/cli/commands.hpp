// Each command throws an Error if it fails.
#pragma once

#include "cli/options.hpp"

namespace teralife::cli {

void openWindow(const Options& options);
/// `run` and `record`.
void runBoard(const Options& options);
void convert(const Options& options);
void info(const Options& options);
void benchmark(const Options& options);
void verify(const Options& options);

/// Loads the file, if there is one.
Start startFrom(const Options& options);
/// So that a soup which the user did not seed can be made again.
void tellFreshSeed(const Options& options);

}  // namespace teralife::cli
