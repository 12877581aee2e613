#pragma once

#include "core/plane_engine.hpp"
#include "core/quad_tree.hpp"
#include "engines/hashlife/stepper.hpp"
#include "engines/hashlife/survey.hpp"

namespace teralife::hashlife {

/// HashLife on the unbounded plane. This class paces the steps and the garbage collections;
/// stepper.cpp explains the algorithm.
class HashLifeEngine final : public PlaneEngine {
public:
    HashLifeEngine(const Rule& rule, double memoryBytes,
                   const cpu::Kernels& kernels = cpu::availableKernels().front());

    std::string name() const override { return "hashlife"; }
    std::string device() const override { return device_; }

    void replace(const Rect& region, const CellSource& cells) override;
    std::uint64_t population() const override { return survey_.population(tree_); }
    Census census() const override { return {population(), survey_.box(tree_)}; }
    CellHash hash() const override { return survey_.hash(tree_); }
    DensityLevels density(const SampleGrid& grid) const override {
        return grid.block <= largestDenseBlock ? PlaneEngine::density(grid)
                                               : survey_.density(tree_, grid);
    }
    void visit(const SpanVisitor& visitor) const override { survey_.visit(tree_, visitor); }
    void visitPatchesIn(const Rect& region, const PatchVisitor& visitor) const override {
        survey_.visitPatches(tree_, region, visitor);
    }
    std::shared_ptr<const QuadTree> asTree() const override;
    std::optional<std::vector<QuadNode>> ownNodes() const override;

    /// The cells of the small squares that are not empty: what an engine with no sharing stores.
    double occupiedArea() const { return survey_.occupiedArea(tree_); }

private:
    std::uint64_t stepFor(double seconds, std::uint64_t most) override;
    void adaptStep(bool wasWhole);
    void shortenStep();
    void collectIfDue();
    void collect(bool futures);

    std::string device_;
    double memoryBytes_;
    double collectAt_;
    Forest forest_;
    Stepper stepper_;
    mutable Survey survey_{forest_};
    Tree tree_;

    /// Steps end on multiples of this power of two, where a pattern's past is most likely to recur.
    std::uint64_t step_;
    double stepSeconds_ = 0;
    double lastStepSeconds_ = 0;
};

}  // namespace teralife::hashlife
