#pragma once

#include <cstdint>
#include <functional>

#include "teralife/geometry.hpp"

namespace teralife {

/// In dots: room for about 40 characters, which is enough for ten-digit numbers.
inline constexpr Size captionSize{234, 14};

/// Spells the generation and population in a small bitmap font, calling `paint` for each dot.
void drawCaption(std::uint64_t generation, std::uint64_t population,
                 const std::function<void(const Rect& dot)>& paint);

}  // namespace teralife
