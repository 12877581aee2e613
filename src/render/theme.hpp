#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace teralife {

/// The colours of a board, in the window and in pictures.
struct Theme {
    using Colour = std::array<std::uint8_t, 3>;

    std::string_view name;
    Colour dead;
    Colour alive;
    Colour grid;
    Colour outside;
    Colour edge;
};

inline constexpr std::array<Theme, 2> themes{{
    {"light", {255, 255, 255}, {0, 0, 0}, {222, 225, 230}, {212, 216, 222}, {110, 118, 130}},
    {"dark", {13, 15, 19}, {240, 244, 248}, {42, 46, 54}, {34, 37, 44}, {104, 112, 126}},
}};

}  // namespace teralife
