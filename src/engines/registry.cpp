#include "engines/registry.hpp"

#include "core/error.hpp"
#include "core/system.hpp"
#include "core/text.hpp"
#include "engines/cpu/cpu_engine.hpp"
#include "engines/gpu/tuner.hpp"
#include "engines/reference/reference_engine.hpp"

namespace teralife {
namespace {

template <gl::Stage Stage>
std::unique_ptr<Engine> makeGpu(EngineFactory& factory, const World& world) {
    const gpu::Choice choice = gpu::chooseVariant(factory.device(), world, Stage, cacheFolder());
    return std::make_unique<gpu::GpuEngine>(world, factory.device(), choice.options);
}

std::unique_ptr<Engine> makeCpu(EngineFactory& factory, const World& world) {
    return std::make_unique<cpu::CpuEngine>(world, cpu::Options{factory.threads()});
}

std::unique_ptr<Engine> makeReference(EngineFactory& /*factory*/, const World& world) {
    return std::make_unique<ReferenceEngine>(world);
}

struct Entry {
    const char* name;
    std::unique_ptr<Engine> (*make)(EngineFactory&, const World&);
};

constexpr std::array<Entry, 4> engines{{
    {"gpu", makeGpu<gl::Stage::compute>},
    {"gpu-fragment", makeGpu<gl::Stage::fragment>},
    {"cpu", makeCpu},
    {"reference", makeReference},
}};

}  // namespace

std::vector<std::string> EngineFactory::names() {
    std::vector<std::string> result(engines.size());
    std::ranges::transform(engines, result.begin(), &Entry::name);
    return result;
}

const std::shared_ptr<gpu::Device>& EngineFactory::device() {
    if (!device_) {
        device_ = std::make_shared<gpu::Device>(
            settings_.openContext ? settings_.openContext() : gl::openHeadless(settings_.device));
    }
    return device_;
}

std::unique_ptr<Engine> EngineFactory::make(const std::string& name, const World& world,
                                            std::uint64_t generations) {
    if (name == "auto") {
        // A device that is named must exist, even if the CPU turns out to be faster.
        if (!settings_.device.empty()) device();
        auto engine = makeGpuIfFaster(world, generations);
        return engine ? std::move(engine) : makeCpu(*this, world);
    }
    const auto* entry = std::ranges::find(engines, name, &Entry::name);
    if (entry == engines.end()) throw UsageError("there is no engine {}", inQuotes(name));
    return entry->make(*this, world);
}

std::unique_ptr<Engine> EngineFactory::makeGpuIfFaster(const World& world,
                                                       std::uint64_t generations) {
    // On less, the CPU is through a pass before a card has started one.
    constexpr double smallestArea = 2048.0 * 2048.0;
    constexpr Coord narrowestWidth = 256;
    constexpr double secondsToOpenGpu = 0.5;
    constexpr double shareOfCeiling = 0.5;

    const double area = world.bounds.size().area();
    if (area < smallestArea || world.bounds.width < narrowestWidth) return nullptr;
    const double cpuRate =
        shareOfCeiling * threads() * cpu::ceilingOf(cpu::availableKernels().front(), 0.001);
    if (area * static_cast<double>(generations) < secondsToOpenGpu * cpuRate) return nullptr;
    try {
        const gl::Driver& driver = device()->driver();
        if (driver.software) return nullptr;
        if (!driver.hasCompute) return make("gpu-fragment", world);
        const auto choice = gpu::chooseVariant(device(), world, gl::Stage::compute, cacheFolder());
        if (choice.cellsPerSecond < cpuRate) return nullptr;
        return std::make_unique<gpu::GpuEngine>(world, device(), choice.options);
    } catch (const Error&) {
        return nullptr;  // No OpenGL, or too little video memory: the CPU may still manage.
    }
}

}  // namespace teralife
