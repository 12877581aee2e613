#pragma once

#include <array>

#include "core/snapshot.hpp"

namespace teralife {

/// The last two of the copies that are taken now and then during a run, so that a step back replays
/// only a moment of it.
class Landmarks {
public:
    explicit Landmarks(double mostBytesEach) : mostBytesEach_(mostBytesEach) {}

    /// Hears that the engine has just stepped for this long.
    void afterStepping(const Engine& engine, double seconds);
    /// Forgets those past this generation, and returns the newest that is left, or null.
    SharedSnapshot backTo(std::uint64_t generation);
    /// For when the board's past no longer leads to it.
    void forget() { kept_ = {}; }

private:
    static constexpr double shortestGap = 0.25;

    double mostBytesEach_;
    double secondsToNext_ = shortestGap;
    std::array<SharedSnapshot, 2> kept_;  ///< The newer one first.
};

}  // namespace teralife
