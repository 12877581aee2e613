#pragma once

#include <cstdint>

#include "core/rule.hpp"

namespace teralife {

/// Tells an engine that skips still tiles whether a pass is the same map as the one before it.
class PassHistory {
public:
    bool repeats(const Rule& rule, std::uint64_t firstGeneration, std::uint64_t length) {
        const std::uint64_t phase = rule.alternates() ? firstGeneration % 2 : 0;
        const bool same = length == length_ && phase == phase_;
        length_ = length;
        phase_ = phase;
        return same;
    }

private:
    std::uint64_t length_ = 0;
    std::uint64_t phase_ = 0;
};

}  // namespace teralife
