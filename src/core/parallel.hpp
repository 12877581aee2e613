#pragma once

#include <functional>

#include "teralife/geometry.hpp"

namespace teralife {

/// The processors that this process may run on.
int availableThreads();

/// Calls `task(i)` for each i below `count`, on up to `threads` threads, and waits. If tasks
/// throw, one of their exceptions is thrown here.
void parallelFor(Coord count, int threads, const std::function<void(Coord)>& task);

}  // namespace teralife
