#include "engines/registry.hpp"

#include <cmath>

#include "core/error.hpp"
#include "core/system.hpp"
#include "core/text.hpp"
#include "engines/auto_engine.hpp"
#include "engines/following_engine.hpp"
#include "engines/gpu/tuner.hpp"
#include "engines/reference/agreement.hpp"

namespace teralife {
namespace {

std::unique_ptr<FollowingEngine> onPlane(EngineFactory& factory, const std::string& name,
                                         const Rule& rule) {
    return std::make_unique<FollowingEngine>(
        rule, [&factory, name](const World& core) { return factory.make(name, core); },
        factory.memoryBytes(), cpu::Options{factory.threads()});
}

template <gl::Stage Stage>
std::unique_ptr<Engine> makeGpu(EngineFactory& factory, const World& world) {
    if (world.isPlane())
        return onPlane(factory, Stage == gl::Stage::compute ? "gpu" : "gpu-fragment", world.rule);
    const gpu::Choice choice = gpu::chooseVariant(factory.device(), world, Stage, cacheFolder());
    return std::make_unique<gpu::GpuEngine>(world, factory.device(), choice.options);
}

std::unique_ptr<Engine> makeCpu(EngineFactory& factory, const World& world) {
    const cpu::Options options{factory.threads()};
    if (world.isPlane())
        return std::make_unique<cpu::SparseEngine>(world.rule, factory.memoryBytes(), options);
    return std::make_unique<cpu::CpuEngine>(world, options);
}

std::unique_ptr<Engine> makeHashLife(EngineFactory& factory, const World& world) {
    if (!world.isPlane()) {
        throw Error("hashlife runs only the unbounded plane (--edges open), not a {}",
                    world.description());
    }
    return std::make_unique<hashlife::HashLifeEngine>(world.rule, factory.memoryBytes());
}

struct Entry {
    const char* name;
    std::unique_ptr<Engine> (*make)(EngineFactory&, const World&);
};

constexpr std::array<Entry, 5> engines{{
    {"gpu", makeGpu<gl::Stage::compute>},
    {"gpu-fragment", makeGpu<gl::Stage::fragment>},
    {"cpu", makeCpu},
    {"hashlife", makeHashLife},
    {"reference", [](EngineFactory&, const World& world) { return makeReference(world); }},
}};

}  // namespace

std::vector<std::string> EngineFactory::names() {
    std::vector<std::string> result(engines.size());
    std::ranges::transform(engines, result.begin(), &Entry::name);
    return result;
}

const std::shared_ptr<gpu::Device>& EngineFactory::device() {
    if (device_) return device_;
    if (settings_.openContext)
        return device_ = std::make_shared<gpu::Device>(settings_.openContext());
    // A thread has one current context, so its factories share it.
    thread_local std::pair<std::string, std::weak_ptr<gpu::Device>> headless;
    if (auto open = headless.second.lock()) {
        if (!settings_.device.empty() && settings_.device != headless.first) {
            throw Error("this thread already uses {}; another GPU needs another thread",
                        open->driver().renderer);
        }
        return device_ = std::move(open);
    }
    device_ =
        std::make_shared<gpu::Device>(gl::openHeadless(settings_.device, settings_.deviceTurn));
    headless = {settings_.device, device_};
    return device_;
}

std::unique_ptr<Engine> EngineFactory::copyOf(const Engine& engine, const std::string& name,
                                              const Rule& rule) {
    std::unique_ptr<Engine> copy = make(name, {engine.world().bounds, engine.world().edges, rule});
    if (engine.world().isPlane()) {
        copy->paint(engine);
    } else {
        forEachBand(engine.census().box, [&](const Rect& band) {
            copy->write(band.origin(), engine.read(band), Blend::replace);
        });
    }
    copy->setGeneration(engine.generation());
    return copy;
}

std::unique_ptr<Engine> EngineFactory::make(const std::string& name, const World& world,
                                            std::uint64_t generations) {
    if (settings_.makeInstead) return settings_.makeInstead(name, world, generations);
    if (name == "auto") {
        // A device that is named must exist, even if the CPU turns out to be faster.
        if (!settings_.device.empty()) device();
        if (world.isPlane()) return makeAutoPlane(world.rule);
        auto engine = makeGpuIfFaster(world, generations);
        return engine ? std::move(engine) : makeCpu(*this, world);
    }
    const auto* entry = std::ranges::find(engines, name, &Entry::name);
    if (entry == engines.end()) throw UsageError("there is no engine {}", inQuotes(name));
    return entry->make(*this, world);
}

double EngineFactory::memoryBytes() const {
    const double usable = usableMemory();
    return std::min(settings_.memoryBytes.value_or(usable / 2), usable);
}

std::unique_ptr<Engine> EngineFactory::makeAutoPlane(const Rule& rule) {
    const auto makeGpu = [this, rule](double area) -> std::unique_ptr<PlaneEngine> {
        const Coord side = std::llround(std::sqrt(area));
        const auto trial = makeGpuIfFaster({Rect::centred({side, side}), Edges::dead, rule},
                                           std::numeric_limits<std::uint64_t>::max());
        return trial ? onPlane(*this, trial->name(), rule) : nullptr;
    };
    return std::make_unique<AutoEngine>(rule, memoryBytes(), cpu::Options{threads()}, makeGpu);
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
