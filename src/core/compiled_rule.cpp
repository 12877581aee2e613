#include "core/compiled_rule.hpp"

#include <bit>

namespace teralife {
namespace {

/// The same neighbourhood, mirrored in the diagonal from north-west to south-east.
unsigned transposed(unsigned cells) {
    unsigned result = 0;
    for (unsigned bit = 0; bit < 9; ++bit) result |= (cells >> bit & 1) << (bit % 3 * 3 + bit / 3);
    return result;
}

/// From the next states by the block's sum and the centre, at bit 2 * sum + centre.
std::uint32_t termsOf(std::uint32_t outcomes) {
    // Two cases cannot arise. They get the values that make their terms zero.
    outcomes |= (outcomes & 1) << 1;
    outcomes |= static_cast<std::uint32_t>(std::popcount(outcomes >> 16) % 2) << 18;
    outcomes ^= (outcomes & 0x55555) << 1;
    return outcomes ^ (outcomes & 0x33333) << 2;
}

}  // namespace

CompiledRule::CompiledRule(const Rule& rule, LineAxis axis) {
    bool conway = true;
    bool totalistic = true;
    for (unsigned parity = 0; parity < phases.size(); ++parity) {
        const Rule::Table table = rule.storedTable(parity);
        Phase& phase = phases[parity];
        std::uint32_t lives = 0;
        std::uint32_t deaths = 0;
        for (unsigned cells = 0; cells < table.size(); ++cells) {
            const bool alive = table[axis == LineAxis::vertical ? transposed(cells) : cells];
            const int outcome = 2 * std::popcount(cells) + ((cells & Rule::centreBit) != 0 ? 1 : 0);
            (alive ? lives : deaths) |= 1U << outcome;
            if (!alive) continue;
            phase.leaves[cells / 4] |= static_cast<std::uint8_t>(1U << cells % 4);
            phase.bySideLine[0][cells % 64] |= static_cast<std::uint8_t>(1U << cells / 64);
            phase.bySideLine[1][cells / 8] |= static_cast<std::uint8_t>(1U << cells % 8);
        }
        phase.terms = termsOf(lives);
        conway = conway && table == Rule().table();
        totalistic = totalistic && (lives & deaths) == 0;
    }
    if (!conway) kind = totalistic ? CircuitKind::totalistic : CircuitKind::table;
}

}  // namespace teralife
