// A dense engine's speed is known after a moment. HashLife's is not: it may crawl while it learns a
// pattern and then leap. So HashLife runs on credit. Its loss is the time that it has taken, less
// what the dense engine would have needed for the same generations. It may lose a small share of
// the time that the whole run would take without it, which is a long trial if that run is hopeless
// and a brief one if it is short. Whoever steps, the generations count, so no trial is wasted.
//
// The CPU and a GPU are simply tried against each other, each time the run has grown fourfold.

#include "engines/auto_engine.hpp"

#include "core/quad_tree.hpp"
#include "core/stopwatch.hpp"

namespace teralife {
namespace {

constexpr double shareForTrials = 0.12;
constexpr double shortestMeasurement = 3e-4;
/// Seconds for each occupied cell: to change engine, and a guess at a dense generation.
constexpr double movingCost = 5e-10;
constexpr double guessedDenseCost = 2e-12;
/// A run with less than this to go does not pay for an OpenGL context.
constexpr double shortestRunForGpu = 2;

const cpu::SparseEngine* asCpu(const Engine* engine) {
    return dynamic_cast<const cpu::SparseEngine*>(engine);
}

}  // namespace

AutoEngine::AutoEngine(const Rule& rule, double memoryBytes, const cpu::Options& options,
                       GpuMaker makeGpu)
    : PlaneEngine(rule),
      memoryBytes_(memoryBytes / 2),
      options_(options),
      makeGpu_(std::move(makeGpu)),
      dense_(makeCpu()),
      current_(dense_.get()) {}

std::unique_ptr<PlaneEngine> AutoEngine::makeCpu() const {
    return std::make_unique<cpu::SparseEngine>(world().rule, memoryBytes_, options_);
}

void AutoEngine::replace(const Rect& region, const CellSource& cells) {
    // A tree may hold more cells than any dense engine could.
    const auto tree = cells.asTree();
    if (tree && !isHashLife()) moveToHashLife();
    try {
        current_->replace(region, tree ? *tree : cells);
    } catch (const MemoryLimit&) {
        if (isHashLife() || !moveToHashLife()) throw;
        current_->replace(region, cells);
    }
}

std::uint64_t AutoEngine::stepFor(double seconds, std::uint64_t most) {
    if (isHashLife()) {
        considerLeavingHashLife(most);
    } else if (denseCost_ > 0) {
        considerOtherDense(most);
        if (costToBeat_ == 0 && denseCost_ > 0) considerHashLife(most);
    }
    const Stopwatch watch;
    std::uint64_t taken = 0;
    try {
        current_->setGeneration(generation());
        taken = current_->advanceFor(std::min(seconds, shortestMeasurement + elapsed_ / 16), most);
    } catch (const MemoryLimit&) {
        outOfMemoryAt_[isHashLife() ? 1 : 0] = generation();
        if (outOfMemoryAt_[0] == outOfMemoryAt_[1]) throw;
        if (isHashLife()) {
            if (!moveToDense(makeCpu())) throw;
            loss_ = std::max(loss_, allowance(most)) + elapsed_;
        } else {
            if (!moveToHashLife()) throw;
            tooLargeForDense_ = areaAtCost_ / 2;
        }
    }
    account(watch.seconds(), taken);
    return taken;
}

void AutoEngine::account(double seconds, std::uint64_t generations) {
    elapsed_ += seconds;
    meter_.seconds += seconds;
    meter_.generations += static_cast<double>(generations);
    if (isHashLife()) {
        // Past gains carry it through a bad spell, but not for longer than the run has lasted.
        loss_ =
            std::max(loss_ + seconds - static_cast<double>(generations) * denseCost_, -elapsed_);
    } else if (meter_.seconds >= shortestMeasurement + elapsed_ / 32 && meter_.generations > 0) {
        // A new engine's first passes pay for its memory, and for waking every tile.
        if (std::exchange(isDenseWarm_, true)) denseCost_ = meter_.seconds / meter_.generations;
        meter_ = {};
    }
}

double AutoEngine::allowance(std::uint64_t remaining) const {
    // A run may be meant to be interrupted, so its stated length is believed only so far.
    constexpr double longestEarlyTrial = 3;
    // A growing pattern's first moments say little of its cost, and this long goes unnoticed.
    constexpr double freeTrial = 2e-3;
    const double expected = elapsed_ + static_cast<double>(remaining) * denseCost_;
    return std::min(expected, freeTrial) +
           std::min(shareForTrials * expected, longestEarlyTrial + 2 * shareForTrials * elapsed_);
}

void AutoEngine::considerHashLife(std::uint64_t remaining) {
    const auto* cpu = asCpu(current_);
    const double area = cpu != nullptr ? cpu->storedArea() : areaOnGpu_;
    // Trials grow, so that they are few, and long beside the two moves that each one costs. A
    // pattern that repeats itself in space is likely to stay, and need only be worth the move
    // there.
    const double credit = allowance(remaining) - loss_;
    const double shortestTrial = std::max({loss_ / 2, 6 * area * movingCost, shortestMeasurement});
    const bool isPromising =
        cpu != nullptr && credit > std::max(loss_, shortestTrial / 12) && cpu->isRepetitive();
    if (credit < shortestTrial && !isPromising) return;
    // A large pattern's first passes also start the threads, and say little of the later ones.
    if (cpu != nullptr && !isPromising && elapsed_ < 4 * cpu->awakeArea() * movingCost) return;
    if (!moveToHashLife()) loss_ += shortestTrial;
}

void AutoEngine::considerLeavingHashLife(std::uint64_t remaining) {
    if (denseCost_ == 0) {
        areaAtCost_ = hashLife_->occupiedArea();
        denseCost_ = std::max(areaAtCost_, 1.0) * guessedDenseCost;
    }
    const auto isOverdrawn = [&] {
        return loss_ > std::max(allowance(remaining), lossOnEntry_ + 2 * areaAtCost_ * movingCost);
    };
    // The dense engine's cost goes stale, or was taken in a busy moment, so it is measured again
    // unless HashLife is far ahead.
    const bool isStale =
        elapsed_ > 4 * enteredAt_ && elapsed_ * shareForTrials > 2 * areaAtCost_ * movingCost;
    const auto isDoubtful = [&] {
        return isStale && 8 * meter_.seconds > meter_.generations * denseCost_;
    };
    if (!isOverdrawn() && !isDoubtful()) return;
    // A pattern that has grown would have slowed the dense engine too.
    const double area = std::max(hashLife_->occupiedArea(), 1.0);
    const double growth = area / std::max(std::exchange(areaAtCost_, area), 1.0);
    loss_ -= meter_.generations * denseCost_ * (growth - 1) / 2;
    denseCost_ *= growth;
    const bool leaves = isOverdrawn() || isDoubtful();
    meter_ = {};
    enteredAt_ = elapsed_;
    if (leaves && !moveToDense(makeCpu())) lossOnEntry_ = loss_ + elapsed_;
}

void AutoEngine::considerOtherDense(std::uint64_t remaining) {
    const auto* cpu = asCpu(current_);
    const double cost = denseCost_;
    if (costToBeat_ > 0) {
        if (cost < std::exchange(costToBeat_, 0)) return;
    } else if (elapsed_ < nextDenseTrial_ ||
               static_cast<double>(remaining) * cost + elapsed_ < shortestRunForGpu) {
        return;
    } else {
        costToBeat_ = cost;
    }
    nextDenseTrial_ = 4 * elapsed_;
    if (cpu != nullptr) areaOnGpu_ = cpu->storedArea();
    auto other = cpu != nullptr ? makeGpu_(cpu->awakeArea()) : makeCpu();
    if (!other || !moveToDense(std::move(other))) costToBeat_ = 0;
}

bool AutoEngine::moveToHashLife() {
    const Stopwatch watch;
    try {
        if (!hashLife_)
            hashLife_ = std::make_unique<hashlife::HashLifeEngine>(world().rule, memoryBytes_,
                                                                   *options_.kernels);
        hashLife_->replace(wholePlane, *dense_);
    } catch (const MemoryLimit&) {
        hashLife_.reset();
        return false;
    }
    current_ = hashLife_.get();
    dense_.reset();
    areaAtCost_ = hashLife_->occupiedArea();
    if (areaAtCost_ == 0) denseCost_ = 0;
    meter_ = {};
    enteredAt_ = elapsed_;
    lossOnEntry_ = loss_ += watch.seconds();
    return true;
}

bool AutoEngine::moveToDense(std::unique_ptr<PlaneEngine> dense) {
    const Stopwatch watch;
    if (isHashLife() && hashLife_->occupiedArea() > tooLargeForDense_) return false;
    try {
        dense->paint(*current_);
    } catch (const MemoryLimit&) {
        return false;
    }
    if (isHashLife()) loss_ += watch.seconds();
    dense_ = std::move(dense);
    current_ = dense_.get();
    isDenseWarm_ = false;
    denseCost_ = 0;
    meter_ = {};
    return true;
}

}  // namespace teralife
