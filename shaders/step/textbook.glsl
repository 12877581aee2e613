// The benchmark's baseline: B3/S23 as tutorials write it, with a texel a cell and nine loads.
// Edges are dead.
#include "board/each_texel.glsl"

uniform ivec2 boardSize;

#ifdef COMPUTE
layout(binding = 1, r8ui) readonly uniform uimage2D cells;

uint cellAt(ivec2 at) {
    return imageLoad(cells, at).x;  // Zero outside the image.
}
#else
uniform usampler2D cells;

uint cellAt(ivec2 at) {
    bool inside = all(greaterThanEqual(at, ivec2(0))) && all(lessThan(at, boardSize));
    return inside ? texelFetch(cells, at, 0).x : 0u;
}
#endif

uvec4 texel(ivec2 at) {
    uint neighbours = cellAt(at + ivec2(-1, -1)) + cellAt(at + ivec2(0, -1)) + cellAt(at + ivec2(1, -1)) +
                      cellAt(at + ivec2(-1, 0)) + cellAt(at + ivec2(1, 0)) +
                      cellAt(at + ivec2(-1, 1)) + cellAt(at + ivec2(0, 1)) + cellAt(at + ivec2(1, 1));
    return uvec4((neighbours | cellAt(at)) == 3u);
}
