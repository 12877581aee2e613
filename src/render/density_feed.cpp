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

    const bool isNewGrid = std::exchange(capturedGrid_, grid) != grid;
    const Rect stale = isNewGrid ? grid.region : changed.clipped(grid.region);
    if (stale.empty()) return;
    const Size block{grid.block, grid.block};
    Patch patch{grid, stale.moved(-grid.region.origin()).inBlocks(block)};
    const SampleGrid part{
        patch.samples.scaled(block).moved(grid.region.origin()).clipped(grid.region), grid.block};
    const auto* gpu = dynamic_cast<const gpu::GpuEngine*>(&engine);
    if (gpu != nullptr && grid.block <= SampleGrid::maxNarrowBlock) {
        patch.levels = gpu->densityTexture(part);
        glFinish();  // Another context may use a texture only once it is complete.
    } else {
        patch.levels = engine.density(part);
    }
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
