// The board's textures. shaders/board/slab.glsl explains what a texel holds.
#pragma once

#include <vector>

#include "core/world.hpp"
#include "engines/gpu/device.hpp"

namespace teralife::gpu {

inline constexpr Size texelCells{128, 1};
/// How far a slab's ghost cells reach, and so the most generations that a pass can take.
inline constexpr Coord seamCells = 16;

/// The part of the board that one pair of ping-pong textures holds.
struct Slab {
    Point place;  ///< In the grid of slabs.
    Rect cells;   ///< From the board's top-left cell.
    Point border;
    gl::Texture current;
    gl::Texture next;

    /// Without the border.
    Rect texels() const { return Rect::at({}, cells.size()).inBlocks(texelCells); }
    /// Sets the uniforms of board/slab.glsl.
    gl::Program& bind(gl::Program& program) const;
};

/// A board of any size as a grid of slabs.
class Slabs {
public:
    /// All dead. No texture is larger than `textureLimit` a side, which is at least 64. Throws if
    /// the board does not fit in video memory.
    Slabs(const TexelRunner& runner, const World& world, Coord textureLimit);

    auto begin() { return slabs_.begin(); }
    auto end() { return slabs_.end(); }
    auto begin() const { return slabs_.begin(); }
    auto end() const { return slabs_.end(); }

    /// Sets the uniforms of step/rows.glsl.
    gl::Program& bindForStepping(const Slab& slab, gl::Program& program) const;
    /// Brings the ghost cells of every current texture up to date.
    void refreshSeams(TexelRunner& runner);
    /// Makes the next textures current.
    void flip();

private:
    /// Null beyond a dead edge.
    const Slab* neighbourOf(const Slab& slab, Point step) const;

    Edges edges_;
    Size grid_;
    Point border_;
    std::vector<Slab> slabs_;
};

}  // namespace teralife::gpu
