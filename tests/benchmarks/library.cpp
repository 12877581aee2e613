// Times the library and the editing session, each feature beside its floor. TERALIFE_ONLY=WORDS
// keeps to the features that have those words in their names.

#include <fmt/core.h>

#include "core/stopwatch.hpp"
#include "engines/cpu/cpu_engine.hpp"
#include "engines/gpu/tuner.hpp"
#include "formats/pattern_file.hpp"
#include "session/session.hpp"
#include "teralife/teralife.hpp"

namespace teralife {
namespace {

bool isWanted(std::string_view feature) {
    const char* only = std::getenv("TERALIFE_ONLY");
    return only == nullptr || feature.find(only) != std::string_view::npos;
}

double secondsFor(const std::function<void()>& action) {
    constexpr double enough = 0.15;
    double best = std::numeric_limits<double>::infinity();
    for (const Stopwatch total; total.seconds() < enough;) {
        const Stopwatch watch;
        action();
        best = std::min(best, watch.seconds());
    }
    return best;
}

class Suite {
public:
    explicit Suite(Size size) : size_(size) {
        const std::vector<char> from(static_cast<std::size_t>(size.area() / 8), 1);
        std::vector<char> to;
        copy_ = secondsFor([&] { to = from; });
        Life life = soup();
        generation_ = secondsFor([&] { life.advance(run); }) / run;
        fmt::print("\n{}: a generation takes {:.4f} ms, and a copy {:.4f} ms\n", toString(size),
                   1e3 * generation_, 1e3 * copy_);
    }

    void timeLibrary() const {
        report("make a soup", copy_, [&] { soup(); });
        Life life = soup();
        report("advance(1), 120 times", run * generation_, [&] {
            for (int i = 0; i < run; ++i) life.advance(1);
        });
        report("advance(1) and finish()", std::max(generation_, copy_), [&] {
            life.advance(1);
            life.finish();
        });
        report("population", copy_, [&] { life.population(); });
        report("bounding box", copy_, [&] { life.boundingBox(); });
        report("hash", copy_, [&] { life.hash(); });
        const Board cells = life.read(life.bounds());
        report("read all", copy_, [&] { life.read(life.bounds()); });
        report("write all", copy_, [&] { life.write(life.bounds().origin(), cells); });
        report("set 1000 cells", 0, [&] {
            for (Coord i = 0; i < 1000; ++i) life.set({i % 37, i / 37});
        });
        report("switch engine", 2 * copy_, [&] { life.setEngine("cpu"); });
        for (const char* rule :
             {"B3678/S34678", "B0123478/S01234678", "B2/S34H", "B2-a3k/S12-k4i"}) {
            Life other = soup(rule);
            report(fmt::format("120 generations of {}", rule), run * generation_,
                   [&] { other.advance(run); });
        }
    }

    void timeEditing(Edges edges, const char* engine) const {
        EngineFactory factory({});
        Session session(factory, Start({std::nullopt, {1, 0.4}, size_, edges}), engine);
        const Rect board = Rect::centred(size_);
        const auto named = [&](std::string_view feature) {
            return fmt::format("{}, {}{}", feature, engine,
                               edges == Edges::open ? " on the plane" : "");
        };
        report(named("short stroke"), 0, [&] { session.stroke({0, 0}, {20, 9}, {3}); });
        report(named("wide diagonal stroke"), 0, [&] {
            session.endStroke();
            session.stroke(board.origin(), {board.right(), board.bottom()}, {200});
        });
        const Board stamp = Soup{1}.cells({0, 0, size_.width / 4, size_.height / 4});
        report(named("paste a sixteenth"), copy_ / 8, [&] { session.paste({0, 0}, stamp); });
        report(named("rotate a sixteenth"), copy_ / 8,
               [&] { session.turn(Rect::centred(stamp.size()), Turn::clockwise); });
        double stepping = 0;
        const auto stepAndUndo = [&] {
            const double before = session.steppingSeconds();
            while (session.advance(1) == 0) continue;
            stepping = session.steppingSeconds() - before;
            session.undo();
        };
        // The floor is a warm step, copies of the board before and after it, and one copied back.
        for (int warming = 0; warming < 2; ++warming) stepAndUndo();
        report(named("step and undo"), stepping + 3 * copy_, stepAndUndo);
        for (const Coord block : {1, 4, 16}) {
            const Rect view = Rect::centred({1280 * block, 800 * block}).clipped(board);
            report(named(fmt::format("a view at 1:{}", block)),
                   copy_ * view.size().area() / size_.area(), [&] {
                       session.engine().density({view, block});
                   });
        }
    }

private:
    static constexpr int run = 120;

    Life soup(const char* rule = "") const {
        return Life::soup(0.5, 1,
                          {.size = size_, .edges = Edges::wrap, .rule = rule, .engine = "cpu"});
    }

    static void report(std::string_view feature, double floor,
                       const std::function<void()>& action) {
        if (!isWanted(feature)) return;
        const double seconds = secondsFor(action);
        fmt::print("  {:<48}{:10.3f} ms{}\n", feature, 1e3 * seconds,
                   floor > 0 ? fmt::format("{:8.1f}x its floor", seconds / floor) : "");
        std::fflush(stdout);
    }

    Size size_;
    double copy_ = 0;
    double generation_ = 0;
};

void timeInGenerations(Size size) {
    constexpr int run = 120;
    const auto make = [&] { return Life::soup(0.5, 1, {.size = size, .engine = "cpu"}); };
    Life life = make();
    const double generation = secondsFor([&] { life.advance(run); }) / run;
    const auto cost = [&](const std::function<void()>& action) {
        return secondsFor(action) / generation;
    };
    fmt::print(
        "{}, in generations: a new soup {:.0f}, population {:.1f}, bounding box {:.1f}, hash "
        "{:.0f}\n",
        toString(size), cost(make), cost([&] { life.population(); }),
        cost([&] { life.boundingBox(); }), cost([&] { life.hash(); }));
}

/// What skipping still tiles costs a fresh soup, and what it gains a lone gun.
void timeSkipping(const std::string& name) {
    constexpr int pairs = 21;
    EngineFactory factory({});
    const auto make = [&](Coord side, bool skips) -> std::unique_ptr<Engine> {
        const World world{Rect::centred({side, side}), Edges::dead, {}};
        if (name == "cpu")
            return std::make_unique<cpu::CpuEngine>(world, cpu::Options{.skipStill = skips});
        const auto choice =
            gpu::chooseVariant(factory.device(), world, gl::Stage::compute, cacheFolder());
        return std::make_unique<gpu::GpuEngine>(world, factory.device(),
                                                gpu::Options{choice.options.variant, skips});
    };
    const auto secondsPerPass = [](Engine& engine) {
        const Stopwatch watch;
        engine.advance(engine.stride());
        engine.finish();
        return watch.seconds();
    };
    const std::array both{make(8192, true), make(8192, false)};
    for (const auto& engine : both) engine->fill({1});
    std::array<double, pairs> ratios{};
    for (double& ratio : ratios) ratio = secondsPerPass(*both[0]) / secondsPerPass(*both[1]);
    std::ranges::sort(ratios);

    auto huge = make(65536, true);
    huge->fill({1});
    const double soup = std::min(secondsPerPass(*huge), secondsPerPass(*huge));
    huge.reset();
    huge = make(65536, true);
    huge->paint(*loadPattern("gosper-gun").pattern.cells);
    huge->advance(10 * huge->stride());
    const double gun = secondsFor([&] { secondsPerPass(*huge); });
    fmt::print(
        "{}: skipping costs a soup {:+.1f}%; on 65536x65536, a gun runs {:.0f}x as fast as a "
        "soup\n",
        name, 100 * (ratios[pairs / 2] - 1), soup / gun);
}

}  // namespace
}  // namespace teralife

int main() try {
    using namespace teralife;
    for (const char* engine : {"cpu", "gpu"}) {
        if (isWanted("skipping")) timeSkipping(engine);
    }
    if (isWanted("in generations")) timeInGenerations({16384, 16384});
    for (const Size size : {Size{211, 157}, {4096, 4096}, {13001, 12907}}) {
        const Suite suite(size);
        suite.timeLibrary();
        suite.timeEditing(Edges::wrap, "cpu");
        suite.timeEditing(Edges::open, "cpu");
        suite.timeEditing(Edges::open, "hashlife");
    }
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
