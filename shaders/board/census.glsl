// Sums up a slab in two rounds. A summary is (population, left, right, top | bottom << 16), and the
// last three mean nothing when the first is 0.
#include "board/each_texel.glsl"
#include "board/slab.glsl"

uniform ivec2 block;  // How many of the input's texels make one summary.

const uvec4 nothing = uvec4(0u, 0x7FFFFFFFu, 0u, 0xFFFFu);

#ifndef MERGE
uvec4 texel(ivec2 at) {
    uvec4 own = ownCells(at.x);
    uvec4 counts = uvec4(0u);
    uvec4 occupied = uvec4(0u);
    int top = 0xFFFF;
    int bottom = 0;
    for (int y = at.y * block.y; y < min((at.y + 1) * block.y, slabSize.y); ++y) {
        uvec4 cells = fetchTexel(ivec2(at.x, y)) & own;
        if (cells == uvec4(0u)) continue;
        counts += bitCounts(cells);
        occupied |= cells;
        top = min(top, y);
        bottom = y + 1;
    }
    if (bottom == 0) return nothing;

    // Two binary searches: for the most cells that are all dead, and the fewest that hold them all.
    int left = 0;
    int right = texelCells;
    for (int jump = texelCells / 2; jump > 0; jump /= 2) {
        if ((occupied & firstCells(left + jump)) == uvec4(0u)) left += jump;
        if ((occupied & firstCells(right - jump)) == occupied) right -= jump;
    }
    return uvec4(sum(counts), ivec2(left, right) + at.x * texelCells, top | bottom << 16);
}
#else
uniform usampler2D parts;
uniform ivec2 partCount;

uvec4 texel(ivec2 at) {
    uvec4 total = nothing;
    ivec2 end = min((at + 1) * block, partCount);
    for (int y = at.y * block.y; y < end.y; ++y) {
        for (int x = at.x * block.x; x < end.x; ++x) {
            uvec4 part = texelFetch(parts, ivec2(x, y), 0);
            uint rows = min(total.w & 0xFFFFu, part.w & 0xFFFFu) | (max(total.w, part.w) & ~0xFFFFu);
            total = uvec4(total.x + part.x, min(total.y, part.y), max(total.z, part.z), rows);
        }
    }
    return total;
}
#endif
