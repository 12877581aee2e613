#pragma once

#include "core/plane_engine.hpp"

namespace teralife {

/// A region of the plane as it would be after turning in place. It is turned patch by patch, so its
/// empty parts cost nothing.
SharedCells turnedCells(const PlaneEngine& engine, const Rect& region, Turn turn);

}  // namespace teralife
