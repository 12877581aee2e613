#pragma once

#include <nlohmann/json.hpp>

#include "core/pattern.hpp"
#include "session/fate.hpp"

namespace teralife::cli {

/// A command's result, as named values in the order in which they are shown.
using Summary = nlohmann::ordered_json;

/// Generation, population, bounding box, hash and rule.
Summary summarise(const Pattern& pattern);
/// As JSON, or as a line for each value.
void addFate(Summary& summary, const std::optional<Fate>& fate);
void print(const Summary& summary, bool json, std::FILE* to = stdout);

}  // namespace teralife::cli
