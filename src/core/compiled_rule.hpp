#pragma once

#include <array>
#include <cstdint>

#include "core/rule.hpp"

namespace teralife {

/// The circuits in shaders/shared/circuit.glsl, from the cheapest to the most general.
enum class CircuitKind { conway, totalistic, table };

/// The direction of the three-cell lines that a kernel feeds to the circuit.
enum class LineAxis { horizontal, vertical };

/// A rule as the circuit runs it, on the CPU and in the shaders alike.
struct CompiledRule {
    /// The constants that take one generation to the next.
    struct Phase {
        /// For the totalistic circuit. Bit 2 t + c is the next state of a cell in state c whose
        /// 3x3 block holds t live cells.
        std::uint32_t outcomes = 0;
        /// For the table circuit. With seven cells known, the next state is one of the 16
        /// functions of the other two; each entry is that function's truth table.
        std::array<std::uint8_t, 128> leaves{};
    };

    CompiledRule(const Rule& rule, LineAxis axis);

    CircuitKind kind = CircuitKind::conway;
    std::array<Phase, 2> phases;  ///< From an even generation, and from an odd one.
};

}  // namespace teralife
