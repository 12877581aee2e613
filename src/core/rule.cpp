#include "core/rule.hpp"

#include <bit>

namespace teralife {

Rule::Rule() {
    for (unsigned cells = 0; cells < table_.size(); ++cells) {
        const int neighbours = std::popcount(cells & ~centreBit);
        table_[cells] = neighbours == 3 || (neighbours == 2 && (cells & centreBit) != 0);
    }
}

Rule::Table Rule::storedTable(std::uint64_t generation) const {
    if (!table_[0]) return table_;
    const bool invertedBefore = !alternates() || generation % 2 == 1;
    const bool invertedAfter = !alternates() || generation % 2 == 0;
    Table stored;
    for (unsigned cells = 0; cells < stored.size(); ++cells) {
        stored[cells] = table_[invertedBefore ? 511 - cells : cells] != invertedAfter;
    }
    return stored;
}

}  // namespace teralife
