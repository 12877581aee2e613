#include "session/batcher.hpp"

#include "core/stopwatch.hpp"

namespace teralife {

std::uint64_t Batcher::advance(Engine& engine, std::uint64_t most) {
    // Short passes cost several times more a generation, so a whole one may overrun this far.
    constexpr double longestWholePass = 0.25;
    constexpr double fastestGrowth = 8;
    constexpr double largestBatch = 0x1p62;

    const std::uint64_t stride = engine.stride();
    auto batch = static_cast<std::uint64_t>(next_);
    if (batch > stride) batch -= batch % stride;
    batch = std::min(batch, most);

    const Stopwatch watch;
    engine.advance(batch);
    engine.finish();
    const double elapsed = watch.seconds();
    seconds_ += elapsed;

    const double rate = static_cast<double>(batch) / elapsed;
    const double wanted = std::max(rate * secondsPerBatch_,
                                   std::min(static_cast<double>(stride), rate * longestWholePass));
    const double limit =
        std::max(static_cast<double>(stride), static_cast<double>(batch) * fastestGrowth);
    next_ = std::clamp(wanted, 1.0, std::min(limit, largestBatch));
    return batch;
}

}  // namespace teralife
