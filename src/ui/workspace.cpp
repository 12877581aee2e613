#include "ui/workspace.hpp"

#include <glm/common.hpp>
#include <random>

#include "core/text.hpp"
#include "formats/pattern_file.hpp"

namespace teralife::ui {
namespace {

/// The clipboard and the ghost hold their cells whole.
void requireClipboardSize(Size size) {
    constexpr double mostCells = 0x1p28;
    if (size.area() <= mostCells) return;
    throw Error("{} cells are too many for the clipboard; use a file", toString(size));
}

constexpr Rect emptyPlaneView = Rect::centred({64, 64});

Rect surroundingsOfPattern(const Engine& engine) {
    const Rect box = engine.census().box;
    if (box.empty() && engine.world().isPlane()) return emptyPlaneView;
    // Room to see a small pattern move.
    const Coord margin = std::max<Coord>(16, std::max(box.width, box.height) / 16);
    return box.empty() ? engine.world().bounds : box.grown(margin).clipped(engine.world().bounds);
}

}  // namespace

Workspace::Workspace(Window& into, Settings loaded, const Start& start, const Launch& launch)
    : window(into),
      settings(std::move(loaded)),
      link(window, start, launch, [this](const std::string& cause) { say(cause, true); }) {
    setSpeed(speed_);
}

std::uint64_t Workspace::edit(std::function<void(Session&)> change) {
    return link.simulation().post(
        [change = std::move(change)](Stage& stage) { change(*stage.session); });
}

void Workspace::setRunning(bool running) {
    link.simulation().post([running](Stage& stage) {
        stage.pause();
        stage.running = running;
    });
}

void Workspace::toggleRunning() {
    link.simulation().post([](Stage& stage) {
        const bool wasMoving = stage.running || stage.goal;
        stage.pause();
        stage.running = !wasMoving;
    });
}

void Workspace::pauseOrStep() {
    link.simulation().post([](Stage& stage) {
        if (stage.running || stage.goal) return stage.pause();
        while (stage.session->advance(1) == 0) {
        }
        stage.session->endRun();
    });
}

void Workspace::stepBack() {
    link.simulation().post([](Stage& stage) {
        // While an earlier step back is still being replayed, its goal is where the board is.
        const std::uint64_t now = stage.session->engine().generation();
        const std::uint64_t from = stage.goal.value_or(now);
        stage.pause();
        if (from <= stage.session->start().generation()) return;
        stage.session->rewindTo(from - 1);
        stage.goal = from - 1;
    });
}

void Workspace::goTo(std::uint64_t generation) {
    link.simulation().post([generation](Stage& stage) {
        stage.pause();
        stage.session->rewindTo(generation);
        stage.goal = generation;
    });
}

void Workspace::travel(void (Session::*change)()) {
    link.simulation().post([change](Stage& stage) {
        stage.pause();
        (*stage.session.*change)();
    });
}

void Workspace::setSpeed(int speed) {
    speed_ = std::clamp<int>(speed, 0, speeds.size() - 1);
    link.simulation().post(
        [rate = speeds[speed_]](Stage& stage) { stage.generationsPerSecond = rate; });
}

void Workspace::fit(const Rect& cells) {
    fitted_ = cells;
    updateCamera(0);
}

void Workspace::fitBoard() {
    if (status().world.isPlane()) return fitPattern();
    fit(bounds());
}

Rect Workspace::mappedRegion() const {
    if (!status().world.isPlane()) return bounds();
    // Snapped to a coarse grid, so that the map stands still while the pattern grows.
    const Rect cells = status().extent.united(emptyPlaneView);
    const auto step = static_cast<Coord>(
        std::bit_floor(static_cast<std::uint64_t>(std::max(cells.width, cells.height))) / 2);
    return cells.inBlocks({step, step}).scaled({step, step}).clipped(wholePlane);
}

void Workspace::fitPattern() {
    edit([this](const Session& session) {
        link.reply([this, cells = surroundingsOfPattern(session.engine())] { fit(cells); });
    });
}

void Workspace::fitFreshBoard() {
    edit([this](const Session& session) {
        const Engine& engine = session.engine();
        const Rect cells =
            engine.world().isPlane() ? surroundingsOfPattern(engine) : engine.world().bounds;
        link.reply([this, cells] { fit(cells); });
    });
}

void Workspace::zoom(double factor, glm::dvec2 pixel) {
    fitted_.reset();
    // Further out than this, the board is a speck.
    constexpr double fewestPixels = 64;
    const auto side = static_cast<double>(std::max(bounds().width, bounds().height));
    if (factor > 1 || camera.scale() > 1 || camera.scale() * side > fewestPixels)
        camera.zoom(factor, pixel);
}

void Workspace::pan(glm::dvec2 pixels) {
    fitted_.reset();
    camera.pan(pixels);
}

void Workspace::centreOn(Point cell) {
    fitted_.reset();
    camera.centreOn(cell);
}

void Workspace::updateCamera(double seconds) {
    camera.resize(window.pixels());
    camera.animate(seconds);
    // The same inset on both sides keeps the board in the middle of the window.
    if (fitted_)
        camera.fit(*fitted_,
                   glm::max(camera.viewport() - 2.0 * panelInset, camera.viewport() / 4.0));
}

void Workspace::copy(bool thenClear) {
    edit([this, region = selection, thenClear](Session& session) {
        requireClipboardSize(region.size());
        Pattern pattern;
        pattern.cells = cellsOf(session.engine().read(region));
        pattern.rule = session.engine().world().rule;
        pattern.looseFrame = region.size();
        StringOutput rle;
        formatNamed("rle").write(pattern, rle);
        link.reply([this, text = std::move(rle.text), size = region.size()] {
            glfwSetClipboardString(window.handle(), text.c_str());
            say(fmt::format("Copied {} cells as RLE", toString(size)));
        });
        if (thenClear) session.clear(region);
    });
}

void Workspace::paste() {
    // A copy that is still on its way must reach the clipboard first.
    link.simulation().post([this](Stage&) {
        link.reply([this] {
            const char* text = glfwGetClipboardString(window.handle());
            try {
                startPasting(
                    readPattern(Input::fromBytes(text != nullptr ? text : "", "the clipboard"))
                        .pattern);
            } catch (const Error& error) {
                say(error.what(), true);
            }
        });
    });
}

void Workspace::startPasting(const Pattern& pattern) {
    const Rect box = pattern.cells->census().box;
    if (box.empty()) throw Error("there are no live cells to paste");
    requireClipboardSize(box.size());
    ghost = toBoard(*pattern.cells, box);
    selection = {};
    if (pattern.rule != status().world.rule) {
        say(fmt::format("This pattern is for {}, and the board's rule is {}", pattern.rule.name(),
                        status().world.rule.name()));
    }
}

void Workspace::placeGhost(const Rect& where, bool keep) {
    if (!ghost) return;
    if (!bounds().contains(where))
        return say("It does not fit there: part would be off the board", true);
    edit([at = where.origin(), cells = *ghost](Session& session) { session.paste(at, cells); });
    if (!keep) ghost.reset();
}

void Workspace::clearSelection() {
    edit([region = selection](Session& session) { session.clear(region); });
}

void Workspace::randomiseSelection() {
    edit([region = selection, soup = Soup{std::random_device()()}](Session& session) {
        session.randomise(region, soup);
    });
}

void Workspace::turn(Turn how) {
    if (ghost) {
        // A row takes a whole word, however narrow it is.
        constexpr Coord mostRows = 1 << 24;
        if (how == Turn::clockwise && ghost->width() > mostRows)
            return say("It is too long to rotate here; place it, and then rotate it", true);
        ghost = ghost->turned(how);
        return;
    }
    const Rect target = turnedInPlace(selection, how);
    if (!bounds().contains(target))
        return say("It does not fit when turned: part would be off the board", true);
    edit([region = std::exchange(selection, target), how](Session& session) {
        session.turn(region, how);
    });
}

}  // namespace teralife::ui
