#pragma once

#include <functional>
#include <optional>

#include "engines/cpu/kernels.hpp"
#include "engines/hashlife/forest.hpp"

namespace teralife::hashlife {

/// The HashLife recursion. It can be stopped at any moment, and loses no work by that.
class Stepper {
public:
    /// Squares whose future had to be worked out, by the kind of step.
    struct Work {
        std::uint64_t fullSteps = 0;
        std::uint64_t shortSteps = 0;
    };

    Stepper(Forest& forest, const Rule& rule, const cpu::Kernels& kernels)
        : forest_(forest), rule_(rule, LineAxis::horizontal), kernels_(kernels) {}

    /// The pattern after 1 to 2^62 generations, or nothing if `shouldStop` said so first. That is
    /// asked every few microseconds. With `fromOdd`, the one generation is an alternating rule's
    /// odd one.
    std::optional<Tree> advance(Tree tree, std::uint64_t generations, bool fromOdd,
                                const std::function<bool()>& shouldStop);

    /// The squares that a stopped call was working on. While they and their futures are kept, the
    /// same call goes on from where it was.
    std::vector<Id> unfinished;
    Work work;

private:
    /// How long a step is, for the squares of one level.
    struct Step {
        std::uint64_t generations;
        std::uint64_t key;  ///< As Node::shortStep; 0 for a full step.
    };

    Step stepOf(int level, std::uint64_t generations) const;
    /// Replaces each square by its middle, a step later. Returns false if it was stopped.
    template <std::size_t Count>
    bool advanceAll(std::array<Id, Count>& squares, int level, std::uint64_t generations);
    template <std::size_t Count>
    void advanceLeaves(std::array<Id, Count>& squares, const Step& step);
    Id workOut(Id square, int level, std::uint64_t generations);
    Id middleOf(const Quad& quarters, int level);
    bool stepLeaves(const Quad& quarters, std::uint64_t generations, Leaf& middle) const;

    Forest& forest_;
    CompiledRule rule_;
    const cpu::Kernels& kernels_;
    bool fromOdd_ = false;
    const std::function<bool()>* shouldStop_ = nullptr;
    int untilAsking_ = 0;
};

}  // namespace teralife::hashlife
