// Copies SEAM_CELLS columns of cells from `neighbour` to just beyond one side of the slab. On a torus
// the neighbour may be the slab itself, and narrower than the seam.
#include "board/each_texel.glsl"
#include "board/slab.glsl"

uniform usampler2D neighbour;
uniform int neighbourWidth;
uniform int fromX;  // Not negative.
uniform int toX;

uvec4 texel(ivec2 at) {
    uvec4 cells = fetchTexel(at) & ownCells(at.x);
    for (int i = 0; i < SEAM_CELLS; ++i) {
        int x = (fromX + i) % neighbourWidth;
        int column = x / texelCells;
        uvec4 source = texelFetch(neighbour, ivec2(column, at.y) + slabBorder, 0);
        if ((source & cellsBetween(column, x, x + 1)) != uvec4(0u)) {
            cells |= cellsBetween(at.x, toX + i, toX + i + 1);
        }
    }
    return cells;
}
