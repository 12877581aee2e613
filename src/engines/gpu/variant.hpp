#pragma once

#include <string>
#include <vector>

#include "core/compiled_rule.hpp"
#include "gl/driver.hpp"
#include "gl/program.hpp"

namespace teralife::gpu {

enum class Method {
    shuffle,   ///< step/pipeline.glsl, with subgroup shuffles.
    loads,     ///< step/pipeline.glsl, with no communication between invocations.
    fragment,  ///< step/single.glsl, which ignores the other parameters.
};

/// One way to run the stepping kernel.
struct Variant {
    Method method = Method::loads;
    Coord depth = 8;       ///< Generations in a full pass, up to seamCells.
    Coord tileRows = 256;  ///< At least `depth`.
    Coord groupSize = 64;

    friend bool operator==(const Variant&, const Variant&) = default;
    std::string name() const;
    /// This variant, or a shallower one if the rule's circuit is too long for a pipeline to pay.
    Variant suitedTo(const Rule& rule) const;
    gl::Stage stage() const {
        return method == Method::fragment ? gl::Stage::fragment : gl::Stage::compute;
    }
};

inline constexpr Variant fragmentVariant{Method::fragment, 1};

/// The compute variants worth trying on a driver, the likeliest first.
std::vector<Variant> computeVariants(const gl::Driver& driver);

/// The definitions that step/rows.glsl needs.
std::string rulePreamble(const CompiledRule& rule, std::uint64_t firstGeneration);

}  // namespace teralife::gpu
