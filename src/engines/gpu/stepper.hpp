#pragma once

#include <memory>

#include "engines/gpu/slabs.hpp"
#include "engines/gpu/variant.hpp"

namespace teralife::gpu {

/// Takes a board's slabs from their current textures to their next.
class Stepper {
public:
    virtual ~Stepper() = default;

    /// Takes as many generations as suit it, from 1 to `most`, and returns how many.
    virtual std::uint64_t pass(std::uint64_t firstGeneration, std::uint64_t most) = 0;
    /// Hears that these cells, counted from the board's top-left one, have been written.
    virtual void wake(const Rect& /*cells*/) {}
};

/// `runner` and `slabs` must outlive the stepper.
std::unique_ptr<Stepper> makeFragmentStepper(TexelRunner& runner, Slabs& slabs, const Rule& rule);
std::unique_ptr<Stepper> makeComputeStepper(Device& device, Slabs& slabs, const Rule& rule,
                                            const Variant& variant, bool skipStill);

}  // namespace teralife::gpu
