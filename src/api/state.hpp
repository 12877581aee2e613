#pragma once

#include "engines/registry.hpp"
#include "session/start.hpp"
#include "teralife/teralife.hpp"

namespace teralife {

/// What is behind a Life.
struct Life::State {
    /// `generations` is how many are to come, if that is known.
    State(Start from, EngineFactory::Settings settings, const std::string& engineName,
          std::uint64_t generations = std::numeric_limits<std::uint64_t>::max(),
          const Progress& progress = {});

    /// The engine, once it has taken the generations that are owed.
    Engine& settled();

    Start start;
    EngineFactory factory;
    std::unique_ptr<Engine> engine;
    std::uint64_t owed = 0;
};

}  // namespace teralife
