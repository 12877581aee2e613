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

}  // namespace

CompiledRule::CompiledRule(const Rule& rule, LineAxis axis) {
    bool conway = true;
    bool totalistic = true;
    for (unsigned parity = 0; parity < phases.size(); ++parity) {
        const Rule::Table table = rule.storedTable(parity);
        Phase& phase = phases[parity];
        std::uint32_t deaths = 0;
        for (unsigned cells = 0; cells < table.size(); ++cells) {
            const bool alive = table[axis == LineAxis::vertical ? transposed(cells) : cells];
            const int outcome = 2 * std::popcount(cells) + ((cells & Rule::centreBit) != 0 ? 1 : 0);
            (alive ? phase.outcomes : deaths) |= 1U << outcome;
            if (alive) phase.leaves[cells / 4] |= static_cast<std::uint8_t>(1U << cells % 4);
        }
        conway = conway && table == Rule().table();
        totalistic = totalistic && (phase.outcomes & deaths) == 0;
    }
    if (!conway) kind = totalistic ? CircuitKind::totalistic : CircuitKind::table;
}

}  // namespace teralife
