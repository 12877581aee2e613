#include "bench/benchmark.hpp"

#include <set>

#include "bench/contestant.hpp"
#include "core/error.hpp"
#include "core/stopwatch.hpp"
#include "core/system.hpp"
#include "engines/gpu/device.hpp"

namespace teralife::bench {
namespace {

constexpr double secondsPerRepeat = 0.1;
/// By then a soup is thinning, but no tile of it is still.
constexpr std::uint64_t longestFreshRun = 960;
/// The default sweep drops a contestant at the size where its check alone would take longer.
constexpr double longestCheck = 7;

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

/// A contestant at one size, warmed up and ready for its repeats.
struct Entry {
    Measurement measurement;
    std::unique_ptr<Contestant> contestant;
    std::uint64_t generations = 0;

    /// The checked run is also the warm-up, and tells how many generations fill a repeat.
    void warmUp() {
        const double seconds = contestant->time(checkedGeneration);
        measurement.hash = contestant->hash();
        const double wanted =
            std::min<double>(secondsPerRepeat / seconds * checkedGeneration, longestFreshRun);
        const std::uint64_t stride = contestant->stride();
        generations =
            std::max<std::uint64_t>(1, static_cast<std::uint64_t>(wanted) / stride) * stride;
        // bgolly's first generations also build its tables.
        if (measurement.contestant.starts_with("bgolly"))
            generations = std::max(generations, checkedGeneration);
    }

    void repeat() {
        double cells = 0;
        double seconds = 0;
        const Stopwatch watch;
        do {
            seconds += contestant->time(generations);
            cells += measurement.size.area() * static_cast<double>(generations);
        } while (watch.seconds() < secondsPerRepeat / 2);
        measurement.rates.push_back(cells / seconds);
        if (const cpu::Kernels* kernels = kernelsOf(measurement.contestant)) {
            measurement.ceilings.push_back(measurement.threads *
                                           cpu::ceilingOf(*kernels, secondsPerRepeat / 5));
        }
    }
};

std::vector<Measurement> lineUp(const Plan& plan, const EngineFactory& factory) {
    std::vector<std::string> names = plan.contestants;
    if (names.empty()) {
        names = contestantNames();
        std::erase_if(names, [](const std::string& name) { return name.starts_with("cpu-"); });
    }
    std::set<int> threads(plan.threads.begin(), plan.threads.end());
    if (threads.empty()) threads = {1, factory.threads()};
    std::vector<Measurement> lineUp;
    for (const std::string& name : names) {
        for (const int count : kernelsOf(name) != nullptr ? threads : std::set{0}) {
            lineUp.push_back({name, count, {}, {}, {}, {}});
        }
    }
    return lineUp;
}

bool wouldTakeTooLong(const Results& results, const Measurement& next) {
    const auto earlier =
        std::find_if(results.measurements.rbegin(), results.measurements.rend(),
                     [&](const Measurement& m) { return m.label() == next.label(); });
    // Each of bgolly's repeats is as long as a check, and loads the soup again.
    const int runs = next.contestant.starts_with("bgolly") ? results.plan.repeats + 2 : 1;
    return earlier != results.measurements.rend() &&
           next.size.area() * checkedGeneration * runs / earlier->rate() > longestCheck;
}

}  // namespace

std::string Measurement::label() const {
    if (threads == 0) return contestant;
    return fmt::format("{}, {} thread{}", contestant, threads, threads == 1 ? "" : "s");
}

double Measurement::rate() const {
    return median(rates);
}

double Measurement::spread() const {
    return (std::ranges::max(rates) - std::ranges::min(rates)) / rate();
}

std::optional<double> Measurement::ceiling() const {
    return ceilings.empty() ? std::nullopt : std::optional(median(ceilings));
}

const Measurement* Results::find(const std::string& contestant, Size size) const {
    const auto found = std::ranges::find_if(measurements, [&](const Measurement& m) {
        return m.contestant == contestant && m.size == size;
    });
    return found != measurements.end() ? &*found : nullptr;
}

bool Results::hashesAgree() const {
    return std::ranges::all_of(measurements, [&](const Measurement& a) {
        return std::ranges::all_of(measurements, [&](const Measurement& b) {
            return a.size != b.size || !a.hash || !b.hash || a.hash == b.hash;
        });
    });
}

Results run(const Plan& plan, EngineFactory& factory,
            const std::function<void(const std::string&)>& announce) {
    Results results;
    results.processor = processorName();
    results.plan = plan;
    const bool chosen = !plan.contestants.empty();
    for (const Size size : plan.sizes) {
        const World world{Rect::centred(size), plan.edges, plan.rule};
        std::vector<Entry> entries;
        for (Measurement measurement : lineUp(plan, factory)) {
            measurement.size = size;
            if (!chosen && wouldTakeTooLong(results, measurement)) continue;
            announce(fmt::format("{}: warming up {}", toString(size), measurement.label()));
            try {
                Entry entry{measurement, makeContestant(measurement.contestant, world, factory,
                                                        measurement.threads)};
                entry.warmUp();
                entries.push_back(std::move(entry));
            } catch (const Error& error) {
                if (chosen) throw Error("{}: {}", measurement.contestant, error.what());
                results.leftOut.try_emplace(measurement.contestant, error.what());
            }
        }
        // Taking turns spreads any drift in the machine's speed evenly over the contestants.
        for (int repeat = 1; repeat <= plan.repeats; ++repeat) {
            announce(fmt::format("{}: repeat {} of {}", toString(size), repeat, plan.repeats));
            for (Entry& entry : entries) entry.repeat();
        }
        for (const Entry& entry : entries) results.measurements.push_back(entry.measurement);
    }
    if (std::ranges::any_of(results.measurements, [](const Measurement& m) {
            return m.contestant.starts_with("gpu") || m.contestant == "textbook";
        })) {
        const gl::Driver& driver = factory.device()->driver();
        results.renderer = driver.renderer;
        results.driverVersion = driver.version;
        results.softwareRenderer = driver.software;
    }
    return results;
}

}  // namespace teralife::bench
