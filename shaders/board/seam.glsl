// Copies SEAM_CELLS columns of cells from `neighbour` to just beyond one side of the slab. On a torus
// the neighbour may be the slab itself, and narrower than the seam.
#include "board/each_texel.glsl"
#include "board/slab.glsl"

uniform usampler2D neighbour;
uniform int neighbourWidth;
uniform int fromX;  // Not negative.
uniform int toX;

// The neighbour's 32 cells from `x` on, in plain order. Its border holds the texel after its last.
uint cellsFrom(int x, int y) {
    ivec2 at = ivec2(x / texelCells, y) + slabBorder;
    uvec4 words = deinterleave(texelFetch(neighbour, at, 0));
    uvec4 following = uvec4(words.yzw, deinterleave(texelFetch(neighbour, at + ivec2(1, 0), 0)).x);
    int word = x / 32 & 3;
    return words[word] >> (x & 31) | following[word] << 1 << (31 - (x & 31));
}

uvec4 texel(ivec2 at) {
    bool isNarrow = neighbourWidth < SEAM_CELLS;
    uint seam = cellsFrom(isNarrow ? 0 : fromX, at.y);
    if (isNarrow) {
        seam &= (1u << neighbourWidth) - 1u;
        for (int width = neighbourWidth; width < 32; width *= 2) seam |= seam << width;
        seam >>= fromX;
    }
    seam &= (1u << SEAM_CELLS) - 1u;

    // Where the seam starts in each of the texel's four plain words.
    ivec4 start = toX - at.x * texelCells - ivec4(0, 32, 64, 96);
    uvec4 plain = uvec4(seam) << uvec4(clamp(start, 0, 31)) >> uvec4(clamp(-start, 0, 31));
    return fetchTexel(at) & ownCells(at.x) | interleave(plain * uvec4(lessThan(start, ivec4(32))));
}
