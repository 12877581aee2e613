#pragma once

#include "core/engine.hpp"

namespace teralife {

/// Advances an engine in batches that take about a given time, so that its caller stays responsive.
class Batcher {
public:
    explicit Batcher(double secondsPerBatch) : secondsPerBatch_(secondsPerBatch) {}

    /// Advances from 1 to `most` generations, waits for them, and returns how many.
    std::uint64_t advance(Engine& engine, std::uint64_t most);
    /// For when generations may have become dearer: an edit can wake a board that cost nothing.
    void forgetRate() { next_ = 1; }
    /// All the time spent stepping.
    double seconds() const { return seconds_; }

private:
    double secondsPerBatch_;
    double seconds_ = 0;
    double next_ = 1;
};

}  // namespace teralife
