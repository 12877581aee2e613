#pragma once

#include <deque>
#include <optional>

#include "core/snapshot.hpp"

namespace teralife {

/// What undo and redo need. A step holds the board as it is on the other side of that step, and
/// crossing it swaps that with the engine's, so one mechanism goes both ways.
class History {
public:
    /// Past `budgetBytes`, the oldest steps are forgotten.
    explicit History(double budgetBytes) : budgetBytes_(budgetBytes) {}

    // Call one of these before each change. Changes belong to one step until endStep.
    /// Costs a copy of the region.
    void beforeWriting(const Engine& engine, const Rect& region);
    /// For a run or a reset. Costs a Snapshot, once a step.
    void beforeChangingAll(const Engine& engine);
    void afterChangingRule(const Rule& before) { open(before); }
    void endStep() { state_ = State::closed; }

    /// The rule on the other side of the next undo or redo; nothing if there is no such step.
    std::optional<Rule> ruleAfterUndo() const { return ruleOfLast(past_); }
    std::optional<Rule> ruleAfterRedo() const { return ruleOfLast(future_); }
    /// These change cells and generation, and return the region that they touched. The engine
    /// already has the new rule, and `ruleBefore` is the one that it had.
    Rect undo(Engine& engine, const Rule& ruleBefore) {
        return cross(engine, ruleBefore, past_, future_);
    }
    Rect redo(Engine& engine, const Rule& ruleBefore) {
        return cross(engine, ruleBefore, future_, past_);
    }

    /// The newest whole board of the past that is at this generation or an earlier one, with its
    /// rule. Null if there is none.
    std::pair<SharedSnapshot, Rule> newestUpTo(std::uint64_t generation) const;
    double bytes() const { return bytes_; }

private:
    struct Region {
        Point at;
        Board cells;
    };
    /// Restored as `whole`, if there is one, and then the regions from last to first.
    struct Step {
        Rule rule;
        std::vector<Region> regions;
        SharedSnapshot whole;

        double bytes() const;
    };
    enum class State { closed, open, tooLarge };

    static std::optional<Rule> ruleOfLast(const std::deque<Step>& steps);
    /// Null if the step has outgrown the budget.
    Step* open(const Rule& rule);
    /// Returns false, and forgets everything, if the open step cannot take this much more.
    bool makeRoom(double bytes);
    Rect cross(Engine& engine, const Rule& ruleBefore, std::deque<Step>& from,
               std::deque<Step>& to);

    double budgetBytes_;
    double bytes_ = 0;
    std::deque<Step> past_;
    std::deque<Step> future_;
    State state_ = State::closed;
};

}  // namespace teralife
