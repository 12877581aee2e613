#pragma once

#include <filesystem>

#include "engines/gpu/gpu_engine.hpp"

namespace teralife::gpu {

struct Choice {
    Options options;
    double cellsPerSecond = 0;  ///< For B3/S23, as tuning measured it; 0 if it was not measured.
};

/// Runs every program of a variant beside the reference, on small boards with both kinds of edge.
/// Returns what went wrong, or nothing.
std::optional<std::string> checkVariant(const std::shared_ptr<Device>& device,
                                        const Options& options, const Rule& rule);

/// The fastest variant for this world that passes checkVariant; each that fails is reported to
/// Device::warn. Timings are kept in `cacheFolder`, by driver and by size of board. Throws if no
/// variant passes.
Choice chooseVariant(const std::shared_ptr<Device>& device, const World& world, gl::Stage stage,
                     const std::filesystem::path& cacheFolder);

}  // namespace teralife::gpu
