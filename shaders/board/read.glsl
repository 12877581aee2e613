// Cells in plain order, for the host.
#include "board/each_texel.glsl"
#include "board/slab.glsl"

uvec4 texel(ivec2 at) {
    return deinterleave(fetchTexel(at) & ownCells(at.x));
}
