#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/engine.hpp"

namespace teralife {

std::unique_ptr<Engine> makeReference(const World& world);

/// Fills `engine` with a soup, then takes it through `steps` beside the reference engine, with an
/// edit before each step but the first. Returns the first difference, or nothing if there is none.
std::optional<std::string> compareWithReference(Engine& engine, const Soup& soup,
                                                std::span<const std::uint64_t> steps);

}  // namespace teralife
