#include "engines/hashlife/hashlife_engine.hpp"

#include "core/stopwatch.hpp"
#include "engines/hashlife/editing.hpp"

namespace teralife::hashlife {
namespace {

constexpr std::uint64_t firstStep = 64;
constexpr std::uint64_t longestStep = std::uint64_t{1} << 62;

/// Most of what is remembered is never needed again, so collecting starts well below the limit.
constexpr double firstCollection = 64e6;
/// Each collection may have dropped what a longer memory would have reused.
constexpr double growthPerCollection = 1.2;
/// Leaves room for what is made between two checks, for a table to double, and for collecting.
constexpr double usableShare = 0.8;

}  // namespace

HashLifeEngine::HashLifeEngine(const Rule& rule, double memoryBytes, const cpu::Kernels& kernels)
    : PlaneEngine(rule),
      device_(fmt::format("{}, {}", processorName(), kernels.name)),
      memoryBytes_(memoryBytes),
      collectAt_(std::min(firstCollection, usableShare * memoryBytes)),
      forest_(memoryBytes),
      stepper_(forest_, rule, kernels),
      step_(firstStep) {}

std::uint64_t HashLifeEngine::stepFor(double seconds, std::uint64_t most) {
    const Stopwatch watch;
    collectIfDue();
    const bool fromOdd = world().rule.alternates() && generation() % 2 == 1;
    const std::uint64_t whole = step_ - generation() % step_;
    const std::uint64_t generations = fromOdd ? 1 : std::min(most, whole);
    const std::optional<Tree> next = stepper_.advance(tree_, generations, fromOdd, [&] {
        return forest_.bytes() > collectAt_ || watch.seconds() > seconds;
    });
    stepSeconds_ += watch.seconds();
    if (!next) {
        // A pattern that turns to chaos must not stall in a step that was chosen for order.
        if (stepSeconds_ > std::max(1.0, 8 * lastStepSeconds_)) shortenStep();
        return 0;
    }
    if (next->level >= QuadTree::maxLevel) {
        const Rect box =
            next->level > QuadTree::maxLevel ? wholePlane.grown(1) : survey_.box(*next);
        if (generations == 1) requireOnPlane(box);
        if (!wholePlane.contains(box)) {
            step_ = std::bit_floor(generations / 2);  // The run goes as far as it can.
            return 0;
        }
    }
    tree_ = *next;
    adaptStep(generations == whole);
    return generations;
}

/// The full steps are the same however the run is cut up. The short ones, at the top of the tree,
/// are paid again at every cut, so steps lengthen until those are a small part of the work.
void HashLifeEngine::adaptStep(bool wasWhole) {
    constexpr std::uint64_t tooLittleToJudge = 1000;
    constexpr std::uint64_t fullPerShort = 16;
    const auto [fullSteps, shortSteps] = std::exchange(stepper_.work, {});
    lastStepSeconds_ = std::exchange(stepSeconds_, 0);
    if (!wasWhole || step_ == longestStep) return;
    if (fullSteps < fullPerShort * shortSteps + tooLittleToJudge) step_ *= 2;
}

void HashLifeEngine::shortenStep() {
    step_ = std::max<std::uint64_t>(step_ / 8, 1);
    lastStepSeconds_ = std::exchange(stepSeconds_, 0);
}

void HashLifeEngine::collect(bool futures) {
    std::vector<Id>& roots = stepper_.unfinished;
    if (!futures) roots.clear();
    roots.push_back(tree_.root);
    forest_.collect(roots, futures);
    tree_.root = roots.back();
    roots.pop_back();
    survey_.forget();
}

void HashLifeEngine::collectIfDue() {
    if (forest_.bytes() <= collectAt_) return;
    const double usable = usableShare * memoryBytes_;
    const auto isCrowded = [&] { return forest_.bytes() > usableShare * usable; };
    collect(true);
    if (isCrowded()) {
        collect(false);
        if (isCrowded() || step_ == 1) throw MemoryLimit(memoryBytes_);
        shortenStep();
    }
    collectAt_ = std::min(usable, std::max(collectAt_ * growthPerCollection, 2 * forest_.bytes()));
}

void HashLifeEngine::replace(const Rect& region, const CellSource& cells) {
    requireOnPlane(cells.census().box);
    if (forest_.bytes() > collectAt_) {
        collect(false);
        collectAt_ =
            std::min(usableShare * memoryBytes_, std::max(collectAt_, 2 * forest_.bytes()));
    }
    const Tree kept = region == wholePlane ? Tree{} : cleared(forest_, tree_, region);
    tree_ = united(forest_, kept, treeOf(forest_, cells));
    step_ = firstStep;
}

std::shared_ptr<const QuadTree> HashLifeEngine::asTree() const {
    // A square costs far more in a QuadTree than as patches, so the tree must share a good deal.
    constexpr double cellsPerNode = 8 * Leaf::side * Leaf::side;
    survey_.forget();
    const double area = occupiedArea();
    if (area <= cellsPerNode * static_cast<double>(survey_.nodesSeen())) return nullptr;
    return std::make_shared<QuadTree>(nodesOf(forest_, tree_));
}

std::optional<std::vector<QuadNode>> HashLifeEngine::ownNodes() const {
    return nodesOf(forest_, tree_);
}

}  // namespace teralife::hashlife
