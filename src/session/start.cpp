#include "session/start.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "engines/cpu/kernels.hpp"
#include "formats/pattern_file.hpp"

namespace teralife {
namespace {

/// The smallest board, centred on the origin, that holds `box`.
Size sizeToHold(const Rect& box) {
    const auto side = [](Coord begin, Coord end) { return std::max(-2 * begin, 2 * end - 1); };
    return {side(box.x, box.right()), side(box.y, box.bottom())};
}

/// For a pattern that is given edges but no size.
Size roomyBoardFor(const Rect& box) {
    constexpr Coord room = 256;
    const auto side = [](Coord cells) {
        return std::clamp(roundUp(cells + 2 * room, room), Start::defaultSide, maxBoardSide);
    };
    return {side(box.width), side(box.height)};
}

}  // namespace

Start::Start(const BoardRequest& request) : pattern_(request.pattern.value_or(Pattern{})) {
    std::optional<Bounds>& bounds = pattern_.bounds;
    if (request.rule) {
        pattern_.rule = request.rule->rule;
        if (request.rule->bounds) bounds = request.rule->bounds;
    }
    if (request.size) bounds = {*request.size, bounds ? bounds->edges : Edges::dead};
    if (!request.pattern) {
        soup_ = request.soup;
        if (!bounds) bounds = Bounds{{defaultSide, defaultSide}};
        soupRegion_ = bounds->rect();
        pattern_.notes.comments.push_back(
            fmt::format("Random soup: density {}, seed {}", soup_->density, soup_->seed));
    }
    if (request.edges == Edges::open) {
        if (request.pattern && request.size)
            throw UsageError(
                "--size bounds a pattern's board, and --edges open leaves it unbounded; choose "
                "one");
        bounds.reset();
    } else if (request.edges) {
        bounds = {bounds ? bounds->size : roomyBoardFor(pattern_.cells->census().box),
                  *request.edges};
    }

    if (!bounds) {
        pattern_.looseFrame.reset();  // As in bgolly, its top-left cell is at the origin.
        world_ = World::plane(pattern_.rule);
        return;
    }
    pattern_.placeOn(bounds->size);
    if (const Rect box = pattern_.cells->census().box; !bounds->rect().contains(box)) {
        throw Error("the pattern does not fit a {} board: where it lies, it needs --size {}",
                    toString(bounds->size), toString(sizeToHold(box)));
    }
    world_ = {bounds->rect(), bounds->edges, pattern_.rule};
}

void Start::loadInto(Engine& engine, const Progress& progress) const {
    if (!soup_) {
        engine.paint(*watched(pattern_.cells, progress));
    } else if (world_.isPlane()) {
        engine.fillRegion(soupRegion_, *soup_, cpu::fastestSoupRow(), progress);
    } else {
        engine.fill(*soup_);
    }
    engine.setGeneration(pattern_.generation);
}

Pattern Start::describe(const Engine& engine) const {
    Pattern now = pattern_;
    now.cells = SharedCells(SharedCells(), &engine);
    now.rule = engine.world().rule;
    now.generation = engine.generation();
    return now;
}

std::optional<std::string> Start::save(const Engine& engine, const std::string& path,
                                       const Progress& progress) const {
    Pattern now = describe(engine);
    now.cells = watched(now.cells, progress);
    return savePattern(now, path);
}

}  // namespace teralife
