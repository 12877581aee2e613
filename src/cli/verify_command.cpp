#include "cli/commands.hpp"
#include "core/error.hpp"
#include "core/system.hpp"
#include "core/text.hpp"
#include "engines/cpu/sparse_engine.hpp"
#include "engines/gpu/gpu_engine.hpp"
#include "engines/hashlife/hashlife_engine.hpp"
#include "engines/reference/agreement.hpp"

namespace teralife::cli {
namespace {

using EngineMaker = std::function<std::unique_ptr<Engine>(const World&)>;

/// One rule for each circuit, and one that alternates.
constexpr std::array allRules{"B3/S23", "B36/S23", "B013/S23", "B2-a3k/S12-k4i"};

class Verifier {
public:
    void check(const std::string& subject, const char* rule, const EngineMaker& make,
               bool onPlane = false) {
        const auto fault = firstFault(Rule::parse(rule), make, onPlane);
        fmt::print("{}  {:<46}{}{}\n", fault ? "FAIL" : "pass", subject, rule,
                   fault ? ": " + *fault : "");
        std::fflush(stdout);
        ++(fault ? failed : passed);
    }

    int passed = 0;
    int failed = 0;

private:
    /// The sizes give ragged and whole texels, many tiles and strips, and a board below any pass's
    /// reach.
    static std::optional<std::string> firstFault(const Rule& rule, const EngineMaker& make,
                                                 bool onPlane) {
        constexpr std::array<Size, 4> sizes{{{5, 3}, {256, 150}, {200, 600}, {8333, 20}}};
        constexpr std::array<std::uint64_t, 2> steps{31, 6};
        try {
            if (onPlane) return compareWithReference(*make(World::plane(rule)), {7, 0.4}, steps);
            for (const Size size : sizes) {
                for (const Edges edges : {Edges::dead, Edges::wrap}) {
                    const auto engine = make({Rect::centred(size), edges, rule});
                    if (auto fault = compareWithReference(*engine, {7, 0.4}, steps)) return fault;
                }
            }
        } catch (const Error& error) {
            return error.what();
        }
        return std::nullopt;
    }
};

void printDriver(const gl::Driver& driver) {
    fmt::print("GPU:     {}{}\nDriver:  OpenGL {}\n", driver.renderer,
               driver.software ? ", a software renderer" : "", driver.version);
    const auto free = driver.freeVideoMemory();
    fmt::print("Limits:  textures {} a side, {}, {}{}\n", driver.maxTextureSize,
               driver.hasCompute
                   ? fmt::format("storage blocks {}B",
                                 withPrefix(4.0 * static_cast<double>(driver.maxStorageWords)))
                   : "no compute shaders",
               driver.subgroupSize != 0 ? fmt::format("subgroups of {}", driver.subgroupSize)
                                        : "no subgroups",
               free ? fmt::format(", {}B free", withPrefix(*free)) : "");
}

void verifyGpu(Verifier& verifier, const std::shared_ptr<gpu::Device>& device) {
    constexpr Coord tinyTextures = 64;
    const auto check = [&](gpu::Variant variant, const char* rule, bool seams) {
        variant = variant.suitedTo(Rule::parse(rule));
        variant.tileRows = 32;
        gpu::Options options{variant};
        if (seams) options.textureLimit = tinyTextures;
        const std::string name =
            variant.method == gpu::Method::fragment ? "gpu-fragment" : "gpu, " + variant.name();
        verifier.check(name + (seams ? ", seams" : ""), rule, [&](const World& world) {
            return std::make_unique<gpu::GpuEngine>(world, device, options);
        });
    };
    std::vector<gpu::Variant> variants;
    if (device->driver().hasCompute) variants = gpu::computeVariants(device->driver());
    variants.push_back(gpu::fragmentVariant);
    for (const gpu::Variant& variant : variants) {
        check(variant, allRules[0], false);
        // Every depth is the same source, so the shallowest stands for its method from here on.
        if (variant.depth > 4) continue;
        for (const char* rule : allRules) check(variant, rule, true);
    }
}

}  // namespace

void verify(const Options& options) {
    fmt::print("CPU:     {}\n", processorName());
    EngineFactory factory(options.engineSettings);
    std::shared_ptr<gpu::Device> device;
    try {
        int number = 0;
        for (const std::string& name : gl::headlessDevices())
            fmt::print("Device {}: {}\n", number++, name);
        device = factory.device();
        printDriver(device->driver());
    } catch (const Error& error) {
        if (!options.engineSettings.device.empty()) throw;
        fmt::print("GPU:     not checked; {}\n", error.what());
    }
    fmt::print("\n");

    Verifier verifier;
    for (const cpu::Kernels& kernels : cpu::availableKernels()) {
        const cpu::Options cpuOptions{factory.threads(), &kernels};
        for (const char* rule : allRules) {
            verifier.check("cpu, " + kernels.name, rule, [&](const World& world) {
                return std::make_unique<cpu::CpuEngine>(world, cpuOptions);
            });
            verifier.check(
                "cpu, " + kernels.name + ", plane", rule,
                [&](const World& world) {
                    return std::make_unique<cpu::SparseEngine>(world.rule, factory.memoryBytes(),
                                                               cpuOptions);
                },
                true);
            verifier.check(
                "hashlife, " + kernels.name, rule,
                [&](const World& world) {
                    return std::make_unique<hashlife::HashLifeEngine>(
                        world.rule, factory.memoryBytes(), kernels);
                },
                true);
        }
    }
    if (device) verifyGpu(verifier, device);
    fmt::print("\n{} passed, {} failed\n", verifier.passed, verifier.failed);
    if (verifier.failed != 0)
        throw Error("some kernels do not match the reference on this machine");
}

}  // namespace teralife::cli
