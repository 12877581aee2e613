#pragma once

#include <memory>
#include <optional>

#include "engines/cpu/kernels.hpp"
#include "engines/registry.hpp"

namespace teralife::bench {

/// Something that can step the benchmark's soup.
class Contestant {
public:
    virtual ~Contestant() = default;

    /// The seconds that stepping a fresh soup this far takes, to the end of the last generation.
    virtual double time(std::uint64_t generations) = 0;
    /// Of the cells after the last call of `time`, measured from their bounding box's corner.
    /// Nothing if it does not step the same board as the others.
    virtual std::optional<std::uint64_t> hash() const = 0;
    /// Counts that are multiples of this are stepped fastest.
    virtual std::uint64_t stride() const { return 1; }
};

/// The engines, "textbook", "bgolly" and "bgolly-open", and "cpu-" with each instruction set.
std::vector<std::string> contestantNames();
/// Null unless the name is that of the cpu engine or of one of its instruction sets.
const cpu::Kernels* kernelsOf(const std::string& name);
/// Throws if it cannot run this world here.
std::unique_ptr<Contestant> makeContestant(const std::string& name, const World& world,
                                           EngineFactory& factory, int threads);

}  // namespace teralife::bench
