// Finding a board's cycle without looking at every generation.
//
// 1. Find some multiple of the period. The board is hashed only at marks, a gap apart, and between
//    them the engine runs at full speed. Each time the run has doubled in length, a gap's worth of
//    consecutive generations is hashed too: if the board is in a cycle that it has been through
//    once, one of those lies a whole period after a mark.
// 2. Find the period. It divides that multiple, so only divisors need their cells compared.
// 3. Find the start. "Equal to the board one period later" is false before the start and true from
//    it on, so a binary search from the first board finds it.

#include "session/fate.hpp"

#include <unordered_map>

#include "core/snapshot.hpp"

namespace teralife {
namespace {

class FateFinder {
public:
    FateFinder(Engine& engine, const Advance& advance)
        : engine_(engine), advance_(advance), first_(engine) {}

    std::optional<Fate> find(std::uint64_t limit) {
        const std::optional<std::uint64_t> period = findPeriod(limit);
        if (!period) return std::nullopt;
        const bool empty = engine_.population() == 0;
        const std::uint64_t start = findStart(*period, empty);
        // A still board needs no further generation to show what it is.
        if (start - first_.generation() + (*period > 1 ? *period : 0) > limit) return std::nullopt;
        if (empty) return Fate{Fate::Kind::empty, start, 1};
        if (displacement_ != Point{})
            return Fate{Fate::Kind::spaceship, start, *period, displacement_};
        return Fate{*period == 1 ? Fate::Kind::still : Fate::Kind::periodic, start, *period};
    }

private:
    std::uint64_t elapsed() const { return engine_.generation() - first_.generation(); }

    /// Under a rule that alternates, equal cells have equal futures only at equal parities.
    bool isWholeRuleCycle(std::uint64_t generations) const {
        return generations % 2 == 0 || !engine_.world().rule.alternates();
    }

    /// On the plane, where a pattern is does not affect what it does.
    std::uint64_t hashOfShape() const {
        CellHash shape;
        shape.add(engine_.hash(),
                  engine_.world().isPlane() ? -engine_.census().box.origin() : Point{});
        return shape.value();
    }

    /// Leaves the engine inside the cycle.
    std::optional<std::uint64_t> findPeriod(std::uint64_t limit) {
        constexpr std::size_t mostMarks = 1 << 14;
        constexpr std::uint64_t gapsBeforeFirstLook = 16;
        std::uint64_t gap = 60;
        std::uint64_t nextLook = gap * gapsBeforeFirstLook;
        std::unordered_multimap<std::uint64_t, std::uint64_t> marks;  // By hash.

        // Past the limit by enough for the last look to find what had settled within it.
        for (std::uint64_t lookUntil = 0;;) {
            const std::uint64_t now = elapsed();
            const std::uint64_t hash = hashOfShape();
            for (auto [mark, end] = marks.equal_range(hash); mark != end; ++mark) {
                if (!isWholeRuleCycle(now - mark->second)) continue;
                if (const auto period = confirm(now - mark->second)) return period;
            }
            if (now % gap == 0) marks.emplace(hash, now);
            if ((now >= limit && now - limit > 2 * gap) || engine_.generation() == allBits)
                return std::nullopt;
            if (now == nextLook) {
                if (marks.size() > mostMarks) {
                    gap *= 2;
                    std::erase_if(marks,
                                  [gap](const auto& mark) { return mark.second % gap != 0; });
                }
                lookUntil = now + gap;
                nextLook *= 2;
            }
            const bool looking = now < lookUntil || now >= limit;
            advance_(looking ? 1 : std::min(gap - now % gap, limit - now));
        }
    }

    /// The period, if the board really does repeat after `multiple` generations.
    std::optional<std::uint64_t> confirm(std::uint64_t multiple) {
        const Snapshot before(engine_);
        std::vector<std::uint64_t> divisors;
        for (std::uint64_t small = 1; small <= multiple / small; ++small) {
            if (multiple % small == 0) divisors.insert(divisors.end(), {small, multiple / small});
        }
        std::ranges::sort(divisors);
        for (const std::uint64_t divisor : divisors) {
            advance_(before.generation() + divisor - engine_.generation());
            if (before.census().population != 0 && !isWholeRuleCycle(divisor)) continue;
            if (const auto displacement = before.displacementTo(engine_)) {
                displacement_ = *displacement;
                return divisor;
            }
        }
        before.restore(engine_);
        return std::nullopt;
    }

    std::uint64_t findStart(std::uint64_t period, bool empty) {
        std::uint64_t inside = engine_.generation();
        const auto isInCycle = [&](const Snapshot& now) {
            if (empty) return now.census().population == 0;
            advance_(period);
            return now.displacementTo(engine_).has_value();
        };
        Snapshot before = first_;
        before.restore(engine_);
        if (isInCycle(before)) return before.generation();
        while (inside - before.generation() > 1) {
            before.restore(engine_);
            advance_((inside - before.generation()) / 2);
            Snapshot middle(engine_);
            if (isInCycle(middle)) {
                inside = middle.generation();
            } else {
                before = std::move(middle);
            }
        }
        return inside;
    }

    Engine& engine_;
    const Advance& advance_;
    Snapshot first_;
    Point displacement_;
};

}  // namespace

std::optional<Fate> findFate(Engine& engine, std::uint64_t limit, const Advance& advance) {
    return FateFinder(engine, advance).find(limit);
}

}  // namespace teralife
