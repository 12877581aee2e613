#pragma once

#include <array>

#include "teralife/bits.hpp"

namespace teralife {

#include "core/transpose-inl.hpp"

}  // namespace teralife
