#pragma once

#include "cli/options.hpp"

namespace teralife::cli {

/// With no display, runs the board for a moment instead.
void openWindow(Options options);

}  // namespace teralife::cli
