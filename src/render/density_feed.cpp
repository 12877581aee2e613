#include "render/density_feed.hpp"

#include "engines/gpu/gpu_engine.hpp"

namespace teralife {

bool DensityFeed::want(const SampleGrid& grid) {
    const std::scoped_lock lock(mutex_);
    return std::exchange(wanted_, grid) != grid;
}

void DensityFeed::capture(const Engine& engine, const Rect& changed) {
    std::unique_lock lock(mutex_);
    const SampleGrid grid = wanted_;
    lock.unlock();

    // Until the patch is made, nothing counts as captured: making it may throw.
    const bool isNewGrid = std::exchange(capturedGrid_, {}) != grid;
    const Rect stale = isNewGrid ? grid.region : changed.clipped(grid.region);
    if (stale.empty()) {
        capturedGrid_ = grid;
        return;
    }
    const Size block{grid.block, grid.block};
    Patch patch{grid, stale.moved(-grid.region.origin()).inBlocks(block)};
    const SampleGrid part = grid.part(patch.samples);
    const auto* gpu = dynamic_cast<const gpu::GpuEngine*>(&engine);
    if (gpu != nullptr && grid.block <= SampleGrid::maxNarrowBlock) {
        patch.levels = gpu->densityTexture(part);
        glFinish();  // Another context may use a texture only once it is complete.
    } else {
        patch.levels = engine.density(part);
    }
    capturedGrid_ = grid;
    lock.lock();
    patches_.push_back(std::move(patch));
}

void DensityFeed::receive(const gl::Canvas& canvas) {
    std::unique_lock lock(mutex_);
    std::vector<Patch> arrived = std::exchange(patches_, {});
    lock.unlock();

    for (Patch& patch : arrived) {
        shownGrid_ = patch.grid;
        auto* texture = std::get_if<gl::Texture>(&patch.levels);
        if (texture != nullptr && patch.samples.size() == shownGrid_.samples()) {
            levels_ = std::move(*texture);
            continue;
        }
        if (levels_.size() != shownGrid_.samples())
            levels_ = {shownGrid_.samples(), gl::Format::byte};
        if (texture != nullptr) {
            canvas.copy(*texture, levels_, patch.samples.origin());
        } else {
            levels_.upload(patch.samples, std::get<DensityLevels>(patch.levels).data());
        }
    }
}

}  // namespace teralife
