#include "session/simulation.hpp"

#include <cmath>
#include <future>

#include "core/stopwatch.hpp"

namespace teralife {

/// Everything that lives on the simulation's thread. Times are seconds on `clock_`.
class Simulation::Loop {
public:
    Loop(Simulation& owner, Observer observer, std::unique_ptr<Session> session)
        : owner_(owner), observer_(std::move(observer)) {
        stage_.session = std::move(session);
    }

    void run() {
        while (true) {
            const Inbox mail = waitForWork();
            statusWanted_ = statusWanted_ || mail.statusWanted;
            if (mail.statusForced || !mail.commands.empty()) news_ = News::urgent;
            for (const Command& command : mail.commands) {
                guarded([&] { command(stage_); });
                ++commandsDone_;
            }
            if (mail.stopping) return;
            if (stage_.goal && *stage_.goal <= generation()) stage_.goal.reset();
            if (!stage_.running && !stage_.goal) stage_.session->endRun();
            if (clock_.seconds() >= nextStatus()) guarded([&] { publish(); });
            guarded([&] { step(); });
        }
    }

private:
    enum class News { none, stepped, urgent };
    static constexpr double never = std::numeric_limits<double>::infinity();
    /// At full speed, pictures and counts may take this share of the time.
    static constexpr double statusShare = 0.12;
    /// However slow a status is, they come this often.
    static constexpr double longestStatusGap = 1;

    std::uint64_t generation() const { return stage_.session->engine().generation(); }
    bool isMoving() const { return (stage_.running || stage_.goal) && !stage_.held; }
    bool isFlatOut() const { return stage_.goal || stage_.generationsPerSecond == fullSpeed; }

    double nextStep() const {
        if (!isMoving()) return never;
        return stage_.goal ? 0 : paidUntil_ + 1 / stage_.generationsPerSecond;
    }

    double nextStatus() const {
        if (!statusWanted_ || news_ == News::none) return never;
        return news_ == News::urgent || !isMoving() || !isFlatOut() ? 0 : statusDue_;
    }

    Inbox waitForWork() {
        constexpr double longestWait = 3600;
        const double wait =
            std::min({nextStep(), nextStatus(), clock_.seconds() + longestWait}) - clock_.seconds();
        std::unique_lock lock(owner_.mutex_);
        if (wait > 0)
            owner_.posted_.wait_for(lock, std::chrono::duration<double>(wait),
                                    [&] { return owner_.hasMail_; });
        owner_.hasMail_ = false;
        return std::exchange(owner_.inbox_, {});
    }

    template <class Work>
    void guarded(Work work) {
        try {
            work();
        } catch (const std::exception& error) {
            stage_.pause();
            observer_.failed(error.what());
        }
    }

    void step() {
        // A board that is all still costs nothing. Unchecked, it would spin a core for no gain.
        constexpr std::uint64_t longestBatch = 240 << 10;
        constexpr double secondsPerLongestBatch = 0.01;
        // A board that cannot keep up drops its debt, so that it does not race when it can again.
        constexpr double longestDebt = 0.1;

        const double now = clock_.seconds();
        const bool wasMoving = std::exchange(wasMoving_, isMoving());
        if (!isMoving()) return;
        if (!wasMoving) {
            paidUntil_ = now;
            meter_ = {now, 0, stage_.session->steppingSeconds()};
        }
        std::uint64_t most = stage_.goal ? *stage_.goal - generation() : longestBatch;
        const double speed = stage_.generationsPerSecond;
        if (now < nextStep()) return;
        if (!isFlatOut()) {
            paidUntil_ = std::max(paidUntil_, now - std::max(longestDebt, 1.5 / speed));
            most = static_cast<std::uint64_t>((now - paidUntil_) * speed);
            if (most == 0) return;
        }
        const auto taken = static_cast<double>(stage_.session->advance(most));
        paidUntil_ = isFlatOut()
                         ? now + std::min(taken / longestBatch, 1.0) * secondsPerLongestBatch
                         : paidUntil_ + taken / speed;
        news_ = std::max(news_, News::stepped);
        measure(taken);
    }

    void measure(double generations) {
        constexpr double period = 0.5;
        meter_.generations += generations;
        const double now = clock_.seconds();
        if (now - meter_.since < period) return;
        measuredRate_ = meter_.generations / (now - meter_.since);
        const Engine& engine = stage_.session->engine();
        const double stepping = stage_.session->steppingSeconds();
        if (isFlatOut() && !engine.world().isPlane() && engine.name() == meteredEngine_ &&
            stepping > meter_.stepping) {
            stage_.cellsPerSecond[engine.name()] = meter_.generations *
                                                   engine.world().bounds.size().area() /
                                                   (stepping - meter_.stepping);
        }
        meteredEngine_ = engine.name();
        meter_ = {now, 0, stepping};
    }

    void publish() {
        const double began = clock_.seconds();
        statusWanted_ = false;
        news_ = News::none;
        Session& session = *stage_.session;
        const Engine& engine = session.engine();
        const Rect changed = session.takeChanged();
        if (!changed.empty()) {
            const World& world = engine.world();
            census_ = world.isPlane() ? engine.census() : Census{engine.population(), world.bounds};
            stage_.trace.add({engine.generation(), census_.population});
        }
        observer_.publish(engine, changed,
                          {engine.world(), census_.box, engine.name(), session.engineName(),
                           engine.device(), engine.generation(), census_.population, stage_.running,
                           stage_.goal, isMoving() ? measuredRate_ : 0, session.canUndo(),
                           session.canRedo(), session.hasUnsavedEdits(), commandsDone_,
                           stage_.trace.samples(), stage_.cellsPerSecond});
        statusDue_ = began + std::min((clock_.seconds() - began) / statusShare, longestStatusGap);
    }

    Simulation& owner_;
    Observer observer_;
    Stage stage_;
    Stopwatch clock_;
    std::uint64_t commandsDone_ = 0;
    Census census_;

    bool wasMoving_ = false;
    double paidUntil_ = 0;  ///< The generations due up to this time have been taken.
    News news_ = News::urgent;
    bool statusWanted_ = true;
    double statusDue_ = 0;

    struct {
        double since = 0;
        double generations = 0;
        double stepping = 0;
    } meter_;
    std::string meteredEngine_;
    double measuredRate_ = 0;
};

Simulation::Simulation(const Start& start, const std::string& engineName,
                       EngineFactory::Settings settings, Observer observer) {
    std::promise<void> loading;
    std::future<void> loaded = loading.get_future();
    thread_ = std::jthread([&, loading = std::move(loading)]() mutable {
        EngineFactory factory(std::move(settings));
        std::optional<Loop> loop;
        try {
            loop.emplace(*this, std::move(observer),
                         std::make_unique<Session>(factory, start, engineName));
        } catch (...) {
            return loading.set_exception(std::current_exception());
        }
        loading.set_value();
        loop->run();
    });
    loaded.get();
}

Simulation::~Simulation() {
    const std::scoped_lock lock(mutex_);
    inbox_.stopping = hasMail_ = true;
    posted_.notify_one();
}

std::uint64_t Simulation::post(Command command) {
    const std::scoped_lock lock(mutex_);
    inbox_.commands.push_back(std::move(command));
    hasMail_ = true;
    posted_.notify_one();
    return ++commandsPosted_;
}

void Simulation::call(const Command& command) {
    const auto task = std::make_shared<std::packaged_task<void(Stage&)>>(command);
    std::future<void> done = task->get_future();
    post([task](Stage& stage) { (*task)(stage); });
    done.get();
}

void Simulation::requestStatus(bool evenIfUnchanged) {
    const std::scoped_lock lock(mutex_);
    inbox_.statusWanted = hasMail_ = true;
    inbox_.statusForced = inbox_.statusForced || evenIfUnchanged;
    posted_.notify_one();
}

}  // namespace teralife
