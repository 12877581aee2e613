#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <vector>

#include "core/stopwatch.hpp"
#include "media/recorder.hpp"
#include "render/density_feed.hpp"
#include "session/simulation.hpp"
#include "ui/app.hpp"
#include "ui/window.hpp"

namespace teralife::ui {

/// The window's side of the simulation: everything that crosses between the two threads.
class Link {
public:
    using Failure = std::function<void(const std::string&)>;

    /// Waits for the board to load. `failed` is called on the window's thread.
    Link(const Window& window, const Start& start, const Launch& launch, Failure failed);

    // On the window's thread:

    Simulation& simulation() { return simulation_; }
    const Simulation& simulation() const { return simulation_; }
    /// Runs the replies that have come, the newest status among them. Returns whether there is
    /// anything new to show.
    bool receive();
    /// As of the last receive.
    const Status& status() const { return status_; }
    /// The commands whose results are not yet in status().
    std::uint64_t commandsWaiting() const {
        return simulation_.commandsPosted() - status_.commandsDone;
    }
    /// Whether they have kept the user waiting, as of the last receive.
    bool isSlow() const { return isSlow_; }
    DensityFeed& view() { return view_; }
    DensityFeed& minimap() { return minimap_; }

    /// Posts a command that may take long, and shows its progress until it ends or is cancelled.
    void postTask(std::string label, std::function<void(Stage&, const Progress&)> task);
    /// Empty unless a task is under way.
    const std::string& taskLabel() const { return taskLabel_; }
    double taskShare() const { return taskShare_; }
    void cancelTask() { taskCancelled_ = true; }

    // On the simulation's thread:

    /// Has `action` run on the window's thread.
    void reply(std::function<void()> action);
    /// While there is one, it is given each generation that is shown.
    std::unique_ptr<Recorder> recorder;

private:
    void publish(const Engine& engine, const Rect& changed, Status status);

    Failure failed_;
    Status status_;
    Stopwatch sinceProgress_;
    bool isSlow_ = false;
    std::string taskLabel_;

    std::mutex mutex_;
    std::vector<std::function<void()>> replies_;
    std::atomic<double> taskShare_ = 0;
    std::atomic<bool> taskCancelled_ = false;
    DensityFeed view_;
    DensityFeed minimap_;

    Stopwatch clock_;
    double minimapDue_ = 0;
    Rect minimapChanged_;
    double recordingDue_ = 0;

    Simulation simulation_;  // Last, because its thread uses all of the above.
};

}  // namespace teralife::ui
