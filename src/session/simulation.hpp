#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <limits>
#include <map>
#include <mutex>
#include <thread>

#include "session/population_trace.hpp"
#include "session/session.hpp"

namespace teralife {

inline constexpr double fullSpeed = std::numeric_limits<double>::infinity();

/// A session and its clock, as commands see them on the simulation's thread.
struct Stage {
    void pause() {
        running = false;
        goal.reset();
    }
    std::unique_ptr<Session> session;
    bool running = false;
    bool held = false;  ///< Running, but standing still for a stroke.
    double generationsPerSecond = 60;
    std::optional<std::uint64_t> goal;  ///< Runs flat out to this generation, and pauses there.
    PopulationTrace trace;
    std::map<std::string, double> cellsPerSecond;  ///< Each engine's, when last at full speed.
};

/// All that is shown about the board besides its cells.
struct Status {
    World world;
    Rect extent;  ///< The bounds, or on the plane the box around the live cells.
    std::string engine;
    std::string engineAskedFor;
    std::string device;
    std::uint64_t generation = 0;
    std::uint64_t population = 0;
    bool running = false;
    std::optional<std::uint64_t> goal;
    double generationsPerSecond = 0;  ///< As measured.
    bool canUndo = false;
    bool canRedo = false;
    bool unsaved = false;
    std::uint64_t commandsDone = 0;
    std::vector<PopulationTrace::Sample> trace;
    std::map<std::string, double> cellsPerSecond;
};

/// Runs a session on a thread of its own, so that neither stepping nor waiting for the GPU ever
/// holds up input or drawing. Commands go in, in order; statuses come out when they are asked for.
class Simulation {
public:
    using Command = std::function<void(Stage&)>;

    /// These are called on the simulation's thread.
    struct Observer {
        /// The moment to take pictures. `changed` is all that has changed since the last call.
        std::function<void(const Engine&, const Rect& changed, Status)> publish;
        std::function<void(const std::string&)> failed;
    };

    /// Returns once the board is loaded, and throws if it cannot be. It starts paused.
    Simulation(const Start& start, const std::string& engineName, EngineFactory::Settings settings,
               Observer observer);
    /// Runs the commands that are left.
    ~Simulation();

    /// Returns the command's number, which Status::commandsDone reaches when it has run.
    std::uint64_t post(Command command);
    /// For the one thread that posts.
    std::uint64_t commandsPosted() const { return commandsPosted_; }
    /// Waits for the command, and throws what it throws.
    void call(const Command& command);
    /// Asks for one call of Observer::publish, as soon as there is news or if `evenIfUnchanged`.
    void requestStatus(bool evenIfUnchanged);

private:
    class Loop;

    struct Inbox {
        std::deque<Command> commands;
        bool statusWanted = false;
        bool statusForced = false;
        bool stopping = false;
    };

    std::mutex mutex_;
    std::condition_variable posted_;
    Inbox inbox_;
    bool hasMail_ = false;
    std::uint64_t commandsPosted_ = 0;
    std::jthread thread_;
};

}  // namespace teralife
