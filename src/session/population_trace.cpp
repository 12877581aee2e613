#include "session/population_trace.hpp"

#include <algorithm>

namespace teralife {

void PopulationTrace::Bucket::add(const Bucket& later) {
    if (later.lowest.population < lowest.population) lowest = later.lowest;
    if (later.highest.population > highest.population) highest = later.highest;
}

void PopulationTrace::add(Sample sample) {
    constexpr std::size_t mostBuckets = 1024;
    while (!buckets_.empty() && std::max(buckets_.back().lowest.generation,
                                         buckets_.back().highest.generation) >= sample.generation) {
        buckets_.pop_back();
        roomInLastBucket_ = 0;
    }
    if (buckets_.empty()) {
        first_ = sample;
        samplesPerBucket_ = 1;
    }
    last_ = sample;
    if (roomInLastBucket_ > 0) {
        --roomInLastBucket_;
        return buckets_.back().add({sample, sample});
    }
    if (buckets_.size() == mostBuckets) {
        for (std::size_t i = 0; i < mostBuckets / 2; ++i) {
            buckets_[i] = buckets_[2 * i];
            buckets_[i].add(buckets_[2 * i + 1]);
        }
        buckets_.resize(mostBuckets / 2);
        samplesPerBucket_ *= 2;
    }
    buckets_.push_back({sample, sample});
    roomInLastBucket_ = samplesPerBucket_ - 1;
}

std::vector<PopulationTrace::Sample> PopulationTrace::samples() const {
    if (buckets_.empty()) return {};
    std::vector<Sample> all{first_, last_};
    for (const auto& [lowest, highest] : buckets_) all.insert(all.end(), {lowest, highest});
    std::ranges::sort(all, {}, &Sample::generation);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
}

}  // namespace teralife
