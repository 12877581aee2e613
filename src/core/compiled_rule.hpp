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
        /// For the totalistic circuit. Where a cell in state c has 2 h + o live cells in its 3x3
        /// block, its next state is t0 ^ t1 c ^ t2 o ^ t3 o c. Bit 4 h + i is that ti.
        std::uint32_t terms = 0;
        /// For the table circuit. With seven cells known, the next state is one of the 16
        /// functions of the other two; each entry is that function's truth table.
        std::array<std::uint8_t, 128> leaves{};
        /// The same for processors that look up bytes. Given two adjacent lines, as 8 a + b, bit s
        /// of an entry is the next state of a's centre if the line s lies before them, and of b's
        /// if it lies after.
        alignas(16) std::array<std::array<std::uint8_t, 64>, 2> bySideLine{};
    };

    CompiledRule(const Rule& rule, LineAxis axis);

    CircuitKind kind = CircuitKind::conway;
    std::array<Phase, 2> phases;  ///< From an even generation, and from an odd one.
};

}  // namespace teralife
