// Blends cells from the host, in plain order, into the slab's.
#include "board/each_texel.glsl"
#include "board/slab.glsl"

uniform usampler2D plainCells;  // Its first texel lies at firstTexel.
uniform ivec4 written;          // In cells.
uniform bool writesDead;
uniform bool erases;

uvec4 texel(ivec2 at) {
    uvec4 covered = cellsBetween(at.x, written.x, written.z);
    uvec4 cells = interleave(texelFetch(plainCells, at - firstTexel, 0)) & covered;
    uvec4 kept = fetchTexel(at) & ~(writesDead ? covered : cells);
    return erases ? kept : kept | cells;
}
