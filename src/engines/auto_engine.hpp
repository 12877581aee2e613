#pragma once

#include "engines/cpu/sparse_engine.hpp"
#include "engines/hashlife/hashlife_engine.hpp"

namespace teralife {

/// The `auto` engine of the unbounded plane: it moves the pattern between a dense engine and
/// HashLife, by what it measures. auto_engine.cpp has the rules.
class AutoEngine final : public PlaneEngine {
public:
    /// Makes a GPU engine for the plane, or null if none would be faster on so many cells.
    using GpuMaker = std::function<std::unique_ptr<PlaneEngine>(double area)>;

    AutoEngine(const Rule& rule, double memoryBytes, const cpu::Options& options, GpuMaker makeGpu);

    std::string name() const override { return current_->name(); }
    std::string device() const override { return current_->device(); }
    std::uint64_t stride() const override { return current_->stride(); }
    void finish() override { current_->finish(); }

    void replace(const Rect& region, const CellSource& cells) override;
    std::uint64_t population() const override { return current_->population(); }
    Census census() const override { return current_->census(); }
    CellHash hash() const override { return current_->hash(); }
    DensityLevels density(const SampleGrid& grid) const override { return current_->density(grid); }
    void visit(const SpanVisitor& visitor) const override { current_->visit(visitor); }
    void visitPatchesIn(const Rect& region, const PatchVisitor& visitor) const override {
        current_->visitPatchesIn(region, visitor);
    }
    std::optional<std::vector<QuadNode>> ownNodes() const override { return current_->ownNodes(); }
    std::shared_ptr<const QuadTree> asTree() const override { return current_->asTree(); }

private:
    struct Meter {
        double seconds = 0;
        double generations = 0;
    };

    std::uint64_t stepFor(double seconds, std::uint64_t most) override;
    void account(double seconds, std::uint64_t generations);
    double allowance(std::uint64_t remaining) const;
    void considerHashLife(std::uint64_t remaining);
    void considerLeavingHashLife(std::uint64_t remaining);
    void considerOtherDense(std::uint64_t remaining);
    /// These return false, and change nothing, if there is not the memory.
    bool moveToHashLife();
    bool moveToDense(std::unique_ptr<PlaneEngine> dense);
    std::unique_ptr<PlaneEngine> makeCpu() const;
    bool isHashLife() const { return current_ == hashLife_.get(); }

    double memoryBytes_;
    cpu::Options options_;
    GpuMaker makeGpu_;
    std::unique_ptr<PlaneEngine> dense_;  ///< Null while HashLife has the pattern.
    /// Kept even when it has not, with all that it remembers.
    std::unique_ptr<hashlife::HashLifeEngine> hashLife_;
    PlaneEngine* current_;

    double elapsed_ = 0;
    Meter meter_;
    double denseCost_ = 0;  ///< Seconds a generation, when last measured; 0 until then.
    double loss_ = 0;       ///< The seconds that HashLife has cost, over a dense engine's.
    double lossOnEntry_ = 0;
    double enteredAt_ = 0;
    bool isDenseWarm_ = false;
    double areaAtCost_ = 0;  ///< HashLife's occupied area when denseCost_ was set.
    double areaOnGpu_ = 0;
    /// The generations at which the dense engine and HashLife last ran out of memory.
    std::array<std::optional<std::uint64_t>, 2> outOfMemoryAt_;
    /// The occupied area that is too much for a dense engine. At first, by its four bits a cell.
    double tooLargeForDense_ = 2 * memoryBytes_;
    double nextDenseTrial_ = 0;
    double costToBeat_ = 0;  ///< While a dense engine is on trial, the other one's.
};

}  // namespace teralife
