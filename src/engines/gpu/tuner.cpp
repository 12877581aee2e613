#include "engines/gpu/tuner.hpp"

#include <bit>
#include <cmath>
#include <fstream>

#include "core/error.hpp"
#include "core/stopwatch.hpp"
#include "engines/reference/agreement.hpp"

namespace teralife::gpu {
namespace {

/// Fastest first.
using Ranking = std::vector<Choice>;

/// Below this side, any variant is as good as another, and tuning is not worth the wait.
constexpr Coord smallestTunedSide = 1024;

/// The side of the square board that stands in for `size` while tuning: a power of two.
Coord tuningSide(const gl::Driver& driver, Size size) {
    // Past these, a larger board keeps the device no busier.
    const double largest = driver.software ? 4096 : 32768;
    const auto side = static_cast<std::uint64_t>(std::min(std::sqrt(size.area()), largest));
    return static_cast<Coord>(std::bit_floor(side));
}

Choice measure(const std::shared_ptr<Device>& device, const Variant& variant, Coord side) {
    constexpr double secondsPerTrial = 0.01;
    constexpr int trials = 3;
    Choice timed{{variant, false}};
    const World world{Rect::centred({side, side}), Edges::dead, {}};
    GpuEngine engine(world, device, timed.options);
    engine.fill({});
    std::uint64_t generations = engine.stride();
    for (int done = 0; done < trials;) {
        const Stopwatch watch;
        engine.advance(generations);
        engine.finish();
        const double seconds = watch.seconds();
        if (seconds < secondsPerTrial) {
            generations *= 2;
            continue;
        }
        const double cells = world.bounds.size().area() * static_cast<double>(generations);
        timed.cellsPerSecond = std::max(timed.cellsPerSecond, cells / seconds);
        ++done;
    }
    return timed;
}

/// Tile height needs no new program, so each variant tries shorter tiles for as long as they help:
/// they waste more rows, but give a small board enough invocations to fill a large card.
Ranking tune(const std::shared_ptr<Device>& device, Coord side) {
    Ranking ranking;
    for (Variant variant : computeVariants(device->driver())) {
        try {
            Choice best = measure(device, variant, side);
            while ((variant.tileRows /= 2) >= variant.depth) {
                const Choice shorter = measure(device, variant, side);
                if (shorter.cellsPerSecond <= best.cellsPerSecond) break;
                best = shorter;
            }
            ranking.push_back(best);
        } catch (const Error&) {
            ranking.push_back({{variant}});  // Ranked last; if it is reached, its check says why.
        }
    }
    // A near tie goes to the deeper pass, which has fewer seams to join and awake tiles to list.
    // The board that was timed had neither.
    constexpr double gainPerDoubling = 0.04;
    std::ranges::stable_sort(ranking, std::greater{}, [](const Choice& choice) {
        return choice.cellsPerSecond *
               (1 + gainPerDoubling * std::log2(choice.options.variant.depth));
    });
    return ranking;
}

/// A new driver or new shaders give a new name, so stale timings are never read.
std::string cacheName(const Device& device, Coord side) {
    std::string identity = device.driver().renderer + device.driver().version;
    for (const auto& [path, text] : device.shaders()) identity += text;
    return fmt::format("tuning-{:016x}-{}.txt", std::hash<std::string>{}(identity), side);
}

// A cache line is a variant's index in computeVariants, its tile rows and its rate.

Ranking readCache(const std::filesystem::path& path, const std::vector<Variant>& variants) {
    Ranking ranking;
    std::ifstream file(path);
    std::size_t index = 0;
    Coord rows = 0;
    for (double rate = 0; file >> index >> rows >> rate;) {
        if (index >= variants.size()) return {};
        Variant variant = variants[index];
        variant.tileRows = std::clamp(rows, variant.depth, variant.tileRows);
        ranking.push_back({{variant}, rate});
    }
    return ranking.size() == variants.size() ? ranking : Ranking{};
}

/// A cache that cannot be written only costs the next run its tuning time.
void writeCache(const std::filesystem::path& path, const std::vector<Variant>& variants,
                const Ranking& ranking) {
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    std::ofstream file(path);
    for (const auto& [options, rate] : ranking) {
        const auto same = std::ranges::find_if(variants, [&chosen = options.variant](Variant v) {
            return v.method == chosen.method && v.depth == chosen.depth;
        });
        file << same - variants.begin() << ' ' << options.variant.tileRows << ' ' << rate << '\n';
    }
}

Ranking rankComputeVariants(const std::shared_ptr<Device>& device, const World& world,
                            const std::filesystem::path& cacheFolder) {
    const std::vector<Variant> variants = computeVariants(device->driver());
    const Coord side = tuningSide(device->driver(), world.bounds.size());
    Ranking ranking;
    if (side < smallestTunedSide) {
        for (auto variant = variants.rbegin(); variant != variants.rend(); ++variant) {
            ranking.push_back({{{variant->method, variant->depth, 32, variant->groupSize}}});
        }
        return ranking;
    }
    const std::filesystem::path path = cacheFolder / cacheName(*device, side);
    ranking = readCache(path, variants);
    if (ranking.empty()) {
        ranking = tune(device, side);
        // A failure may have been a passing one, such as a full card.
        if (ranking.front().cellsPerSecond > 0) writeCache(path, variants, ranking);
    }
    return ranking;
}

}  // namespace

std::optional<std::string> checkVariant(const std::shared_ptr<Device>& device,
                                        const Options& options, const Rule& rule) {
    // All but one generation of two passes takes every depth; being odd, it then takes them all
    // again from the other parity.
    const auto length = static_cast<std::uint64_t>(2 * options.variant.depth - 1);
    const std::array steps{length, length};
    Options shortTiles = options;
    shortTiles.variant.tileRows = seamCells;
    try {
        // Enough tiles for several subgroups and work groups, and a torus of whole texels as well.
        for (const auto& [size, edges] : {std::pair{Size{1100, 200}, Edges::dead},
                                          {{1100, 35}, Edges::wrap},
                                          {{256, 35}, Edges::wrap}}) {
            GpuEngine engine({Rect::centred(size), edges, rule}, device, shortTiles);
            if (auto fault = compareWithReference(engine, {1, 0.4}, steps)) return fault;
        }
    } catch (const Error& error) {
        return error.what();
    }
    return std::nullopt;
}

Choice chooseVariant(const std::shared_ptr<Device>& device, const World& world, gl::Stage stage,
                     const std::filesystem::path& cacheFolder) {
    const gl::Driver& driver = device->driver();
    if (stage == gl::Stage::compute && !driver.hasCompute) {
        throw Error(
            "the gpu engine needs OpenGL 4.3 and this driver has {}; gpu-fragment runs on it",
            driver.version);
    }
    const Ranking ranking = stage == gl::Stage::compute
                                ? rankComputeVariants(device, world, cacheFolder)
                                : Ranking{{{fragmentVariant}}};
    for (Choice choice : ranking) {
        Variant& variant = choice.options.variant;
        variant = variant.suitedTo(world.rule);
        // Finding the awake tiles takes a dispatch of its own, some microseconds even on a fast
        // card.
        constexpr double shortestPassWorthSkipping = 200e-6;
        choice.options.skipStill = world.bounds.size().area() * static_cast<double>(variant.depth) >
                                       shortestPassWorthSkipping * choice.cellsPerSecond &&
                                   choice.cellsPerSecond > 0;

        const auto fault = checkVariant(device, choice.options, world.rule);
        if (!fault) return choice;
        device->warn(fmt::format("passing over the kernel '{}': {}", variant.name(), *fault));
    }
    throw Error("no kernel gives correct results on {}", driver.renderer);
}

}  // namespace teralife::gpu
