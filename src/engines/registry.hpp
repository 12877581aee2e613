// The one list of engines, and the choice behind "auto".
#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/engine.hpp"
#include "core/parallel.hpp"

namespace teralife {

namespace gl {
class Context;
}
namespace gpu {
class Device;
}

/// Makes engines. It opens OpenGL only if one needs it, so it and its engines stay on one thread.
class EngineFactory {
public:
    using ContextOpener = std::function<std::unique_ptr<gl::Context>()>;

    struct Settings {
        int threads = availableThreads();
        std::string device;         ///< As gl::openHeadless takes it.
        int deviceTurn = 0;         ///< Likewise.
        ContextOpener openContext;  ///< If set, it replaces the headless context.
        /// What an engine of the plane may take. If not set, half of what is free when it is made.
        std::optional<double> memoryBytes;
        /// If set, it stands in for `make`.
        std::function<std::unique_ptr<Engine>(const std::string&, const World&, std::uint64_t)>
            makeInstead;
    };

    /// Every engine, without "auto".
    static std::vector<std::string> names();

    explicit EngineFactory(Settings settings) : settings_(std::move(settings)) {}

    /// An engine that is named is made or refused, never swapped. "auto" takes the fastest that can
    /// run the world here, bearing in mind how many generations are to come.
    std::unique_ptr<Engine> make(
        const std::string& name, const World& world,
        std::uint64_t generations = std::numeric_limits<std::uint64_t>::max());

    /// A new engine with another's bounds, cells and generation.
    std::unique_ptr<Engine> copyOf(const Engine& engine, const std::string& name, const Rule& rule);

    /// Throws if there is no usable OpenGL.
    const std::shared_ptr<gpu::Device>& device();
    int threads() const { return settings_.threads; }
    double memoryBytes() const;

private:
    std::unique_ptr<Engine> makeAutoPlane(const Rule& rule);
    std::unique_ptr<Engine> makeGpuIfFaster(const World& world, std::uint64_t generations);

    Settings settings_;
    std::shared_ptr<gpu::Device> device_;
};

}  // namespace teralife
