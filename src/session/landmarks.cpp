#include "session/landmarks.hpp"

#include <utility>

#include "core/error.hpp"
#include "core/stopwatch.hpp"

namespace teralife {

void Landmarks::afterStepping(const Engine& engine, double seconds) {
    constexpr double shareOfTime = 0.02;
    const World& world = engine.world();
    if (!world.isPlane() && world.bounds.size().area() / 8 > mostBytesEach_) return;
    if ((secondsToNext_ -= seconds) > 0) return;
    const Stopwatch watch;
    kept_[1].reset();
    try {
        const auto copy = std::make_shared<Snapshot>(engine);
        if (copy->bytes() <= mostBytesEach_) kept_ = {copy, kept_[0]};
    } catch (const Error&) {
        // Without one, a step back only takes longer.
    }
    secondsToNext_ = std::max(shortestGap, watch.seconds() / shareOfTime);
}

SharedSnapshot Landmarks::backTo(std::uint64_t generation) {
    while (kept_[0] && kept_[0]->generation() > generation)
        kept_[0] = std::exchange(kept_[1], nullptr);
    return kept_[0];
}

}  // namespace teralife
