#include "session/history.hpp"

namespace teralife {
namespace {

constexpr double bookkeeping = 256;

double bytesOf(Size size) {
    return Size{wordsFor(size.width), size.height}.area() * sizeof(std::uint64_t) + bookkeeping;
}

}  // namespace

double History::Step::bytes() const {
    double total = whole ? whole->bytes() + bookkeeping : 0;
    for (const Region& each : regions) total += bytesOf(each.cells.size());
    return total;
}

std::optional<Rule> History::ruleOfLast(const std::deque<Step>& steps) {
    return steps.empty() ? std::nullopt : std::optional(steps.back().rule);
}

History::Step* History::open(const Rule& rule) {
    if (state_ == State::closed) {
        for (const Step& step : future_) bytes_ -= step.bytes();
        future_.clear();
        past_.push_back({rule});
        state_ = State::open;
    }
    return state_ == State::open ? &past_.back() : nullptr;
}

bool History::makeRoom(double bytes) {
    bytes_ += bytes;
    while (bytes_ > budgetBytes_ && !past_.empty()) {
        bytes_ -= past_.front().bytes();
        past_.pop_front();
    }
    if (!past_.empty()) return true;
    bytes_ = 0;
    state_ = State::tooLarge;
    return false;
}

void History::beforeWriting(const Engine& engine, const Rect& region) {
    Step* step = open(engine.world().rule);
    const Rect inside = region.clipped(engine.world().bounds);
    if (step == nullptr || step->whole || !makeRoom(bytesOf(inside.size()))) return;
    step->regions.push_back({inside.origin(), engine.read(inside)});
}

void History::beforeChangingAll(const Engine& engine) {
    Step* step = open(engine.world().rule);
    if (step == nullptr || step->whole) return;
    // A bounded board's copy is refused before it is made; only on the plane is its size unknown.
    const auto isTooLarge = [this](const Rect& box) { return bytesOf(box.size()) > budgetBytes_; };
    const World& world = engine.world();
    if (!world.isPlane() && isTooLarge(world.bounds) && isTooLarge(engine.census().box)) {
        makeRoom(2 * budgetBytes_);
    } else if (Snapshot whole(engine); makeRoom(whole.bytes() + bookkeeping)) {
        step->whole = std::make_shared<Snapshot>(std::move(whole));
    }
}

Rect History::cross(Engine& engine, const Rule& ruleBefore, std::deque<Step>& from,
                    std::deque<Step>& to) {
    endStep();
    const Step& step = from.back();
    Step inverse{ruleBefore};
    Rect touched;
    if (step.whole) {
        inverse.whole = std::make_shared<Snapshot>(engine);
        step.whole->restore(engine);
        touched = engine.world().bounds;
    }
    for (auto each = step.regions.rbegin(); each != step.regions.rend(); ++each) {
        const Rect region = Rect::at(each->at, each->cells.size());
        if (!inverse.whole) inverse.regions.push_back({each->at, engine.read(region)});
        engine.write(each->at, each->cells, Blend::replace);
        touched = touched.united(region);
    }
    bytes_ += inverse.bytes() - step.bytes();
    from.pop_back();
    to.push_back(std::move(inverse));
    // A run's two ends may differ in size. What goes is furthest from the present.
    while (bytes_ > budgetBytes_ && !to.empty()) {
        bytes_ -= to.front().bytes();
        to.pop_front();
    }
    return touched;
}

std::pair<SharedSnapshot, Rule> History::newestUpTo(std::uint64_t generation) const {
    for (auto step = past_.rbegin(); step != past_.rend(); ++step) {
        if (step->whole && step->whole->generation() <= generation)
            return {step->whole, step->rule};
    }
    return {};
}

}  // namespace teralife
