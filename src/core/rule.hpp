#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>

namespace teralife {

/// A two-state rule on the 3x3 neighbourhood.
class Rule {
public:
    /// The next state for each neighbourhood. The index holds the nine cells in reading order,
    /// with north-west as its highest bit.
    using Table = std::bitset<512>;
    static constexpr unsigned centreBit = 0b000'010'000;

    /// Conway's B3/S23.
    Rule();
    explicit Rule(const Table& table) : table_(table) {}
    /// Any spelling in docs/rules.md, without bounds. Throws an Error that names the cause.
    static Rule parse(std::string_view text);

    friend bool operator==(const Rule&, const Rule&) = default;

    /// The plainest spelling that Golly reads.
    std::string name() const;
    const Table& table() const { return table_; }

    /// The table that takes stored cells from `generation` to the next. A rule with B0 would fill
    /// empty space, so Golly stores the complement whenever the background is alive; this is the
    /// same convention. The result never has B0.
    Table storedTable(std::uint64_t generation) const;
    /// Whether storedTable differs between even and odd generations.
    bool alternates() const { return table_[0] && !table_[511]; }

private:
    Table table_;
};

}  // namespace teralife
