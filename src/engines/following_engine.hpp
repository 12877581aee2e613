#pragma once

#include "engines/cpu/sparse_engine.hpp"

namespace teralife {

/// Puts an engine that needs bounds, such as a GPU's, on the unbounded plane.
///
/// That engine holds a core: a rectangle around the bulk of the pattern. The outskirts, where the
/// stragglers are, go to a SparseEngine, so that escaping gliders do not stretch the core. Before n
/// generations, each side is lent the other's cells within n of the border, which is all that can
/// reach it; afterwards it drops whatever it has on the wrong side. When the outskirts have grown
/// or the core has emptied, a new core is chosen.
class FollowingEngine final : public PlaneEngine {
public:
    using CoreMaker = std::function<std::unique_ptr<Engine>(const World&)>;

    /// Cores are made with `halo` cells to spare on each side, and step at most that far at a time.
    FollowingEngine(const Rule& rule, CoreMaker makeCore, double memoryBytes,
                    const cpu::Options& options = {}, Coord halo = 256);

    std::string name() const override { return coreEngine_->name(); }
    std::string device() const override { return coreEngine_->device(); }
    std::uint64_t stride() const override { return coreEngine_->stride(); }
    void finish() override { coreEngine_->finish(); }

    void replace(const Rect& region, const CellSource& cells) override;
    Census census() const override;
    DensityLevels density(const SampleGrid& grid) const override;
    void visitPatchesIn(const Rect& region, const PatchVisitor& visitor) const override;

    const Rect& core() const { return core_; }

private:
    std::uint64_t stepFor(double seconds, std::uint64_t most) override;
    std::uint64_t stepBoth(Coord generations);
    void moveCore();
    /// Moves the cells of `region` that are in the core from the outskirts to their own engine.
    void absorb(const Rect& region);

    CoreMaker makeCore_;
    Coord halo_;
    Coord reach_;  ///< Generations in a round: the halo, or fewer if that takes too long.
    Rect core_;
    std::unique_ptr<Engine> coreEngine_;
    cpu::SparseEngine outskirts_;
    double chooseAt_ = 0;  ///< The outskirts' area at which to choose a core again.
};

}  // namespace teralife
