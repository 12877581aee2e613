// Makes a soup.
#include "board/each_texel.glsl"
#include "board/slab.glsl"

#define SoupWord uvec4
bool anySet(uvec4 words) {
    return words != uvec4(0u);
}
#include "shared/soup.glsl"

uniform ivec2 slabOrigin;  // In cells, from the board's top-left cell.
uniform uint soupSeedLow;
uniform uint soupSeedHigh;
uniform uint soupThreshold;

uvec4 texel(ivec2 at) {
    uvec4 columns = uvec4(slabOrigin.x / 32 + at.x * 4 + ivec4(0, 1, 2, 3));
    uint y = uint(slabOrigin.y + at.y);
    return interleave(soupWord(soupSeedLow, soupSeedHigh, soupThreshold, columns, y)) &
           ownCells(at.x);
}
