#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engines/registry.hpp"

namespace teralife::bench {

struct Plan {
    std::vector<Size> sizes{{256, 256}, {1024, 1024}, {4096, 4096}, {16384, 16384}};
    /// If empty, all that run here, each up to the size where it would take too long.
    std::vector<std::string> contestants;
    /// For the cpu engine. If empty, one and all.
    std::vector<int> threads;
    Edges edges = Edges::dead;
    Rule rule;
    int repeats = 5;
};

struct Measurement {
    std::string contestant;
    int threads = 0;  ///< 0 unless it is the cpu engine.
    Size size;
    std::vector<double> rates;     ///< Cells a second, for each repeat.
    std::vector<double> ceilings;  ///< For the cpu engine: measured beside each repeat.
    std::optional<std::uint64_t> hash;

    std::string label() const;
    double rate() const;
    /// The range of the repeats, as a share of their median.
    double spread() const;
    std::optional<double> ceiling() const;
};

struct Results {
    std::string processor;
    std::string renderer;  ///< Empty if OpenGL was not used.
    std::string driverVersion;
    bool softwareRenderer = false;
    Plan plan;
    std::vector<Measurement> measurements;
    std::map<std::string, std::string> leftOut;  ///< The reason, by contestant.

    const Measurement* find(const std::string& contestant, Size size) const;
    /// Whether, at every size, all ended on the same cells.
    bool hashesAgree() const;
};

/// The generation at which the contestants' cells are compared: a full pass of any, and then some.
inline constexpr std::uint64_t checkedGeneration = 31;

/// `announce` hears what is about to be measured. Throws if a contestant that was named cannot run.
Results run(const Plan& plan, EngineFactory& factory,
            const std::function<void(const std::string&)>& announce);

}  // namespace teralife::bench
