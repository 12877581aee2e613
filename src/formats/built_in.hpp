#pragma once

#include <span>
#include <string_view>

#include "core/pattern.hpp"

namespace teralife {

/// A classic B3/S23 pattern that can be opened by name.
struct BuiltIn {
    enum class Kind { stillLife, oscillator, spaceship, gun, methuselah };

    std::string_view name;
    Kind kind;
    /// The period or, for a methuselah, the generation at which it settles.
    int generations;
    std::string_view cells;  ///< RLE data.

    Pattern pattern() const;
};

std::span<const BuiltIn> builtInPatterns();
/// Ignores case, and takes a space or '_' for '-'. Null if there is none.
const BuiltIn* findBuiltIn(std::string_view name);

}  // namespace teralife
