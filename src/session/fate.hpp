#pragma once

#include <functional>
#include <optional>

#include "core/engine.hpp"

namespace teralife {

/// How a board ends up: from generation `start` on, it repeats every `period` generations.
struct Fate {
    enum class Kind { empty, still, periodic, spaceship };

    Kind kind;
    std::uint64_t start;
    std::uint64_t period;
    Point displacement{};  ///< In one period.

    friend bool operator==(const Fate&, const Fate&) = default;
};

/// Advances the engine that is being studied by this many generations. It may throw to give up.
using Advance = std::function<void(std::uint64_t)>;

/// Finds the exact fate, if the board is in its final state within `limit` generations and has
/// been through that state's whole cycle. Hashes find it and cells confirm it. The engine is left
/// at an unspecified generation.
std::optional<Fate> findFate(Engine& engine, std::uint64_t limit, const Advance& advance);

}  // namespace teralife
