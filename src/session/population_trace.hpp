#pragma once

#include <cstdint>
#include <vector>

namespace teralife {

/// Population over time, thinned for plotting. Memory is fixed, and peaks and troughs survive.
class PopulationTrace {
public:
    struct Sample {
        std::uint64_t generation;
        std::uint64_t population;

        friend bool operator==(Sample, Sample) = default;
    };

    /// A sample that is not later than the last first removes those that it precedes.
    void add(Sample sample);
    /// In order of generation, from the first sample to the last.
    std::vector<Sample> samples() const;

private:
    struct Bucket {
        Sample lowest;
        Sample highest;

        void add(const Bucket& later);
    };

    std::vector<Bucket> buckets_;
    Sample first_{};
    Sample last_{};
    std::uint64_t samplesPerBucket_ = 1;
    std::uint64_t roomInLastBucket_ = 0;
};

}  // namespace teralife
