#include "session/start.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/pattern_file.hpp"

namespace teralife {
namespace {

/// The smallest board, centred on the origin, that holds `box`.
Size sizeToHold(const Rect& box) {
    const auto side = [](Coord begin, Coord end) { return std::max(-2 * begin, 2 * end - 1); };
    return {side(box.x, box.right()), side(box.y, box.bottom())};
}

Rect standInForPlane(const Rect& box) {
    // A pattern that outgrows the default still gets room to move.
    constexpr Coord room = 256;
    const Size size{std::max(Start::defaultSide, roundUp(box.width + 2 * room, room)),
                    std::max(Start::defaultSide, roundUp(box.height + 2 * room, room))};
    if (std::max(size.width, size.height) > maxBoardSide) {
        throw Error("the pattern is {} cells, and a board's side can be {} at most",
                    toString(box.size()), withCommas(maxBoardSide));
    }
    return Rect::centred(size).moved(box.centre());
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
        if (!bounds) bounds = {{defaultSide, defaultSide}};
        pattern_.notes.comments.push_back(
            fmt::format("Random soup: density {}, seed {}", soup_->density, soup_->seed));
    }
    if (!bounds && request.edges) {
        bounds = {standInForPlane(pattern_.cells->census().box).size()};
    }
    if (request.edges) bounds->edges = *request.edges;

    pattern_.placeOn(bounds ? bounds->size : Size{maxBoardSide, maxBoardSide});
    const Rect box = pattern_.cells->census().box;
    if (bounds && !bounds->rect().contains(box)) {
        throw Error("the pattern does not fit a {} board: where it lies, it needs --size {}",
                    toString(bounds->size), toString(sizeToHold(box)));
    }
    world_ = {bounds ? bounds->rect() : standInForPlane(box), bounds ? bounds->edges : Edges::dead,
              pattern_.rule};
}

void Start::loadInto(Engine& engine, const Progress& progress) const {
    if (soup_) {
        engine.fill(*soup_);
    } else {
        engine.paint(*watched(pattern_.cells, progress));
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
    if (!now.bounds && formatFor(path).isImage()) {
        now.bounds = {world_.bounds.size()};
        now.cells = moved(now.cells, -world_.bounds.centre());
    }
    return savePattern(now, path);
}

}  // namespace teralife
