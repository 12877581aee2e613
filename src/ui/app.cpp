// The window's loop. Input is acted on as it arrives; a frame is drawn only if something changed.

#include "ui/app.hpp"

#include <cmath>
#include <fstream>

#include "ui/bars.hpp"
#include "ui/dialogs.hpp"
#include "ui/overlays.hpp"
#include "ui/side_panel.hpp"

namespace teralife::ui {
namespace {

/// ImGui settles its layout, and what is hovered, over a few frames.
constexpr int framesAfterInput = 4;
/// How often a window with nothing to do looks at its timers and for Ctrl+C.
constexpr double idleSeconds = 0.25;

class App {
public:
    App(const Start& start, const Launch& launch, const Settings& settings)
        : launch_(launch),
          window_({settings.width, settings.height}),
          // With a little in hand, so that a screen's own beat sets the pace where it has one.
          frameSeconds_(1 / launch.framesPerSecond.value_or(Window::refreshRate() * 1.02)),
          gui_(window_),
          workspace_(window_, settings, start, launch),
          document_(workspace_, launch) {
        if (const char* path = std::getenv("TERALIFE_FRAME_LOG")) frameLog_.open(path);
    }

    App(const App&) = delete;
    App& operator=(const App&) = delete;
    /// Commands that are still waiting refer to members that go before the simulation does.
    ~App() {
        workspace_.link.cancelTask();
        workspace_.link.simulation().call([](Stage&) {});
    }

    void run() {
        workspace_.fitFreshBoard();
        // The window appears with its board already fitted, so that the first click lands right.
        for (int frame = 0; frame < 2; ++frame) {
            workspace_.link.simulation().call([](Stage&) {});
            workspace_.link.receive();
            drawFrame();
        }
        window_.show();
        workspace_.setRunning(!launch_.paused);
        try {
            loop();
        } catch (const std::exception&) {
            quit();  // The board is saved, or kept, whatever has gone wrong with showing it.
            throw;
        }
        quit();
    }

private:
    void loop() {
        while (glfwWindowShouldClose(window_.handle()) == GLFW_FALSE && !interruptRequested()) {
            for (const Event& event : window_.waitForEvents(secondsToWait())) {
                handle(event);
                framesOwed_ = framesAfterInput;
                if (!inputAt_) inputAt_ = clock_.seconds();
            }
            // A panel that appears takes a frame to find its size.
            if (workspace_.link.receive())
                framesOwed_ =
                    std::max(framesOwed_, workspace_.link.isSlow() ? framesAfterInput : 1);
            if (commandsWaiting() != 0) workspace_.link.simulation().requestStatus(false);
            runTimers();
            if (wantsFrame() && clock_.seconds() >= frameDue()) drawFrame();
        }
    }
    bool wantsFrame() const {
        return !window_.isMinimised() &&
               (framesOwed_ > 0 || workspace_.camera.isZooming() || gui_.hasWaitingEvents());
    }
    std::uint64_t commandsWaiting() const { return workspace_.link.commandsWaiting(); }
    /// A frame waits a moment for an edit that is on its way, so as to show it.
    double frameDue() const {
        constexpr double longestWait = 0.01;
        return inputAt_ && commandsWaiting() != 0 ? std::max(nextFrame_, *inputAt_ + longestWait)
                                                  : nextFrame_;
    }
    double secondsToWait() const {
        return wantsFrame() ? std::min(frameDue() - clock_.seconds(), idleSeconds) : idleSeconds;
    }

    void runTimers() {
        constexpr double messageSeconds = 4;
        constexpr double errorSeconds = 10;
        constexpr double meterSeconds = 0.5;
        document_.keepEditsIfDue();
        // Not at the screen's rate: drawing would slow the task, and spoil a measurement.
        if (!workspace_.link.taskLabel().empty() &&
            clock_.seconds() - lastFrame_ >= idleSeconds / 2)
            framesOwed_ = std::max(framesOwed_, 1);
        std::optional<Workspace::Message>& message = workspace_.message;
        if (message &&
            message->age.seconds() > (message->isError ? errorSeconds : messageSeconds)) {
            message.reset();
            framesOwed_ = framesAfterInput;
        }
        if (const double seconds = sinceMetered_.seconds(); seconds >= meterSeconds) {
            framesPerSecond_ = std::exchange(framesMetered_, 0) / seconds;
            sinceMetered_ = {};
        }
    }

    void handle(const Event& event) {
        const bool hasDialog = workspace_.dialog != Dialog::none;
        const bool overGui = hasDialog || (gui_.covers(pointer_.pixel()) && !pointer_.isDragging());
        if (const auto* moved = std::get_if<CursorMoved>(&event)) {
            pointer_.move(moved->pixel);
        } else if (const auto* button = std::get_if<ButtonChanged>(&event)) {
            gui_.forward(event);
            if (!button->pressed) return pointer_.release(button->button);
            if (!overGui) pointer_.press(button->button, button->modifiers);
        } else if (const auto* scrolled = std::get_if<Scrolled>(&event)) {
            if (overGui) return gui_.forward(event);
            workspace_.zoom(std::exp2(scrolled->amount.y / 2), pointer_.pixel());
        } else if (const auto* dropped = std::get_if<Dropped>(&event)) {
            document_.open(dropped->path);
        } else if (!std::holds_alternative<Exposed>(event)) {
            handleKey(event, hasDialog || gui_.wantsKeys());
        }
    }

    void handleKey(const Event& event, bool forGui) {
        const auto* key = std::get_if<KeyChanged>(&event);
        // ImGui must hear of every release and modifier, or it would take them to be held.
        if (forGui ||
            (key != nullptr && (key->action == GLFW_RELEASE || key->key >= GLFW_KEY_LEFT_SHIFT)))
            gui_.forward(event);
        const std::string shortcut = shortcutOf(event);
        if (forGui) {
            if (shortcut == "Esc") gui_.escape();
            if (shortcut == "Esc" || (shortcut == "?" && workspace_.dialog == Dialog::help))
                workspace_.dialog = Dialog::none;
            return;
        }
        static const std::map<std::string, glm::dvec2> arrows{
            {"Left", {1, 0}}, {"Right", {-1, 0}}, {"Up", {0, 1}}, {"Down", {0, -1}}};
        if (const auto arrow = arrows.find(shortcut); arrow != arrows.end()) {
            workspace_.pan(arrow->second * std::round(window_.pixels().y / 10));
        }
        // A held key goes at the board's pace, or its work would pile up and run on after its
        // release.
        if (key != nullptr && key->action == GLFW_REPEAT && commandsWaiting() != 0) return;
        for (const Action& action : actions_) {
            if (action.shortcut == shortcut && action.isEnabled()) action.run();
        }
    }

    void drawFrame() {
        constexpr double longestAnimationStep = 0.03;
        const double now = clock_.seconds();
        nextFrame_ = std::max(nextFrame_ + frameSeconds_, now);
        framesOwed_ = std::max(framesOwed_ - 1, 0);
        ++framesMetered_;
        inputAt_.reset();

        const Settings& settings = workspace_.settings;
        gui_.beginFrame(settings.interfaceScale, settings.dark);
        // In a narrow window the board needs the room more.
        workspace_.showsSidePanel =
            settings.sidePanel && ImGui::GetIO().DisplaySize.x > 3.5F * SidePanel::width();
        workspace_.panelInset =
            gui_.toPixels({(workspace_.showsSidePanel ? SidePanel::width() : 0) + em(0.7F),
                           barHeight() + em(0.7F)});
        workspace_.updateCamera(std::min(now - std::exchange(lastFrame_, now),
                                         std::max(longestAnimationStep, frameSeconds_)));
        sidePanel_.draw();
        drawToolbar(gui_, workspace_, document_, actions_);
        drawStatusBar(gui_, workspace_, pointer_, framesPerSecond_);
        drawNotices(gui_, workspace_, document_);
        drawOverlays(gui_, workspace_, pointer_);
        dialogs_.draw();

        // Asked for first, so that the next picture is made while this one is drawn.
        Link& link = workspace_.link;
        const bool viewMoved = link.view().want(workspace_.camera.samplesFor(workspace_.bounds()));
        const bool mapMoved = link.minimap().want(sidePanel_.minimapSamples());
        link.simulation().requestStatus(viewMoved || mapMoved);

        renderer_.draw(link.view(), workspace_.camera, workspace_.bounds(), workspace_.theme(),
                       settings.gridLines);
        gui_.endFrame();
        window_.setTitle(document_.title());
        glfwSwapBuffers(window_.handle());
        gl::checkForReset();
        if (frameLog_.is_open()) logFrame(clock_.seconds() - now);
    }

    /// For the benchmarks: when, how long, which generation, and the commands not yet shown.
    void logFrame(double seconds) {
        const std::chrono::duration<double> shownAt =
            std::chrono::steady_clock::now().time_since_epoch();
        frameLog_ << fmt::format("{} {} {} {}", shownAt.count(), seconds,
                                 workspace_.status().generation, commandsWaiting())
                  << std::endl;
    }

    void quit() {
        Settings& settings = workspace_.settings;
        if (!window_.isFullScreen()) {
            const glm::dvec2 size = window_.pixels() / window_.contentScale();
            settings.width = static_cast<int>(std::lround(size.x));
            settings.height = static_cast<int>(std::lround(size.y));
        }
        glfwHideWindow(window_.handle());
        document_.close();
        try {
            settings.save();
        } catch (const std::exception& error) {
            launch_.tell(fmt::format("the settings were not saved: {}", error.what()));
        }
    }

    const Launch& launch_;
    Window window_;
    double frameSeconds_;
    Gui gui_;
    BoardRenderer renderer_;
    Workspace workspace_;
    Document document_;
    std::vector<Action> actions_ = makeActions(workspace_, document_);
    Pointer pointer_{workspace_};
    SidePanel sidePanel_{gui_, workspace_, renderer_};
    Dialogs dialogs_{workspace_, document_, actions_};

    Stopwatch clock_;
    double lastFrame_ = 0;
    double nextFrame_ = 0;
    std::optional<double> inputAt_;  ///< Of the first event since the last frame.
    int framesOwed_ = framesAfterInput;
    Stopwatch sinceMetered_;
    int framesMetered_ = 0;
    double framesPerSecond_ = 0;
    std::ofstream frameLog_;
};

}  // namespace

void runWindow(const Start& start, const Launch& launch) {
    App app(start, launch, Settings::load());
    catchInterrupts();
    app.run();
}

}  // namespace teralife::ui
