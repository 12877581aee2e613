#include "ui/link.hpp"

namespace teralife::ui {
namespace {

/// Not an Error, so that nothing on its way takes it for a fault in a file.
struct Cancelled {};

EngineFactory::Settings sharingWith(const Window& window, EngineFactory::Settings settings) {
    settings.openContext = [&window] { return window.openSharedContext(); };
    return settings;
}

}  // namespace

Link::Link(const Window& window, const Start& start, const Launch& launch, Failure failed)
    : failed_(std::move(failed)),
      status_{start.world()},
      simulation_(start, launch.engine, sharingWith(window, launch.engineSettings),
                  {std::bind_front(&Link::publish, this), [this](const std::string& cause) {
                       reply([this, cause] { failed_(cause); });
                   }}) {}

void Link::reply(std::function<void()> action) {
    const std::scoped_lock lock(mutex_);
    replies_.push_back(std::move(action));
    Window::wake();
}

bool Link::receive() {
    std::unique_lock lock(mutex_);
    const auto arrived = std::exchange(replies_, {});
    lock.unlock();
    const std::uint64_t doneBefore = status_.commandsDone;
    for (const auto& action : arrived) action();

    constexpr double longestUnexplainedWait = 0.5;
    if (commandsWaiting() == 0 || status_.commandsDone != doneBefore) sinceProgress_ = {};
    const bool wasSlow = std::exchange(isSlow_, sinceProgress_.seconds() > longestUnexplainedWait);
    return !arrived.empty() || isSlow_ != wasSlow;
}

void Link::publish(const Engine& engine, const Rect& changed, Status status) {
    view_.capture(engine, changed);

    // The minimap reads the whole board, so while that keeps changing it gets 2% of the time.
    constexpr double minimapShare = 0.02;
    minimapChanged_ = minimapChanged_.united(changed);
    if (const double now = clock_.seconds();
        now >= minimapDue_ || !(status.running || status.goal)) {
        minimap_.capture(engine, std::exchange(minimapChanged_, {}));
        minimapDue_ = now + (clock_.seconds() - now) / minimapShare;
    }
    reply([this, status = std::move(status)] { status_ = status; });

    if (recorder && !changed.empty() && clock_.seconds() >= recordingDue_) {
        recordingDue_ = std::max(recordingDue_ + 1 / Recording().framesPerSecond, clock_.seconds());
        // A recorder that throws is not put back.
        std::unique_ptr<Recorder> working = std::move(recorder);
        working->capture(engine);
        recorder = std::move(working);
    }
}

void Link::postTask(std::string label, std::function<void(Stage&, const Progress&)> task) {
    taskLabel_ = std::move(label);
    taskShare_ = 0;
    taskCancelled_ = false;
    simulation_.post([this, task = std::move(task)](Stage& stage) {
        try {
            task(stage, [this](double share) {
                taskShare_.store(share, std::memory_order_relaxed);
                if (taskCancelled_) throw Cancelled();
            });
        } catch (const Cancelled&) {
            // A task changes nothing until it is complete, so there is nothing to put back.
        }
    });
    simulation_.post([this](Stage&) { reply([this] { taskLabel_.clear(); }); });
}

}  // namespace teralife::ui
