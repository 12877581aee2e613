#pragma once

#include <limits>

#include "core/engine.hpp"
#include "engines/gpu/stepper.hpp"

namespace teralife::gpu {

struct Options {
    Variant variant;
    bool skipStill = true;
    /// Lower than the driver's, to put seams in a small board.
    Coord textureLimit = std::numeric_limits<Coord>::max();
};

/// The board in ping-pong textures, a bit a cell. It returns to the host only when it is read.
/// This class trusts the variant that it is given; tuner.hpp chooses and checks one.
class GpuEngine final : public Engine {
public:
    GpuEngine(const World& world, const std::shared_ptr<Device>& device, const Options& options);

    std::string name() const override;
    std::string device() const override;
    void finish() override;
    std::uint64_t stride() const override { return variant_.depth; }

    Board read(const Rect& region) const override;
    void write(Point at, const Board& cells, Blend blend) override;
    void fill(const Soup& soup) override;
    Census census() const override;
    DensityLevels density(const SampleGrid& grid) const override;

    /// The same levels as density(), left on the GPU for drawing. The grid must have narrow blocks,
    /// and fit in a texture.
    gl::Texture densityTexture(const SampleGrid& grid) const;

private:
    std::uint64_t step(std::uint64_t generations) override;
    /// Visits `region`, a slab's part of it at a time and in pieces no larger than `most`. Pieces
    /// count from their slab's top-left cell.
    void forEachPieceOf(const Rect& region, Size most,
                        const std::function<void(Slab&, const Rect& piece)>& visitor) const;
    /// Counts a piece of a slab, and returns the samples that it touches. A texture of bytes gets
    /// levels, in their places; one of words gets counts, in its corner.
    Rect count(const Slab& slab, const Rect& piece, const SampleGrid& grid,
               gl::Texture& target) const;
    Point originOf(const Slab& slab) const { return world().bounds.origin() + slab.cells.origin(); }

    Variant variant_;
    // Reading changes nothing but scratch textures.
    mutable TexelRunner runner_;
    mutable Slabs slabs_;
    std::unique_ptr<Stepper> stepper_;
};

}  // namespace teralife::gpu
