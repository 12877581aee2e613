#include "bench/contestant.hpp"

#include "bench/textbook_engine.hpp"
#include "core/error.hpp"
#include "core/process.hpp"
#include "core/stopwatch.hpp"
#include "core/text.hpp"
#include "engines/cpu/cpu_engine.hpp"
#include "formats/pattern_file.hpp"

namespace teralife::bench {
namespace {

constexpr Soup soup{1, 0.5};

std::uint64_t hashFromCorner(const CellSource& cells) {
    CellHash hash;
    hash.add(cells.hash(), -cells.census().box.origin());
    return hash.value();
}

class EngineContestant final : public Contestant {
public:
    explicit EngineContestant(std::unique_ptr<Engine> engine) : engine_(std::move(engine)) {}

    double time(std::uint64_t generations) override {
        engine_->fill(soup);
        engine_->setGeneration(0);
        engine_->finish();
        const Stopwatch watch;
        engine_->advance(generations);
        engine_->finish();
        return watch.seconds();
    }
    std::optional<std::uint64_t> hash() const override { return hashFromCorner(*engine_); }
    std::uint64_t stride() const override { return engine_->stride(); }

private:
    std::unique_ptr<Engine> engine_;
};

/// Golly's QuickLife, on the same bounded board or, faster, on its own unbounded plane.
class Bgolly final : public Contestant {
public:
    Bgolly(const World& world, bool bounded) : bounded_(bounded) {
        Process({"bgolly", "--help"}).wait();
        Pattern pattern;
        pattern.cells =
            cellsOf(soup.cells(Rect::at({}, world.bounds.size())), world.bounds.origin());
        pattern.rule = world.rule;
        if (bounded) pattern.bounds = {world.bounds.size(), world.edges};
        savePattern(pattern, folder_ / "soup.rle");
    }

    double time(std::uint64_t generations) override {
        generations_ = std::to_string(generations);
        // With -b, the line for each reported generation starts with the time, so loading is left
        // out.
        const std::string report = run({"-q", "-b", "-i", generations_});
        std::vector<double> stamps;
        Input lines = Input::fromBytes(report, {});
        while (auto line = lines.nextLine()) {
            if (const auto stamp = parseNumber<double>(takeWord(*line))) stamps.push_back(*stamp);
        }
        if (stamps.size() < 2) throw Error("bgolly printed no timings");
        return stamps.back() - stamps.front();
    }

    std::optional<std::uint64_t> hash() const override {
        if (!bounded_) return std::nullopt;
        run({"-q", "-q", "-o", folder_ / "end.rle"});
        return hashFromCorner(*loadPattern(folder_ / "end.rle").pattern.cells);
    }

private:
    std::string run(std::vector<std::string> command) const {
        command.insert(command.begin(), "bgolly");
        command.insert(command.end(), {"-m", generations_, folder_ / "soup.rle"});
        auto [succeeded, output] = Process(command).wait();
        if (!succeeded) throw Error("bgolly failed");
        return output;
    }

    TemporaryFolder folder_;
    bool bounded_;
    std::string generations_;
};

}  // namespace

std::vector<std::string> contestantNames() {
    std::vector<std::string> names = EngineFactory::names();
    std::erase(names, "hashlife");  // It runs no bounded board.
    names.insert(names.end(), {"textbook", "bgolly", "bgolly-open"});
    for (const cpu::Kernels& kernels : cpu::availableKernels())
        names.push_back("cpu-" + kernels.name);
    return names;
}

const cpu::Kernels* kernelsOf(const std::string& name) {
    for (const cpu::Kernels& kernels : cpu::availableKernels()) {
        if (name == "cpu" || name == "cpu-" + kernels.name) return &kernels;
    }
    return nullptr;
}

std::unique_ptr<Contestant> makeContestant(const std::string& name, const World& world,
                                           EngineFactory& factory, int threads) {
    if (name.starts_with("bgolly")) return std::make_unique<Bgolly>(world, name == "bgolly");
    std::unique_ptr<Engine> engine;
    if (const cpu::Kernels* kernels = kernelsOf(name)) {
        engine = std::make_unique<cpu::CpuEngine>(world, cpu::Options{threads, kernels});
    } else if (name != "textbook") {
        engine = factory.make(name, world);
    } else if (world.rule == Rule() && world.edges == Edges::dead) {
        engine = std::make_unique<TextbookEngine>(world.bounds.size(), factory.device());
    } else {
        throw Error("it runs only B3/S23 with dead edges");
    }
    return std::make_unique<EngineContestant>(std::move(engine));
}

}  // namespace teralife::bench
