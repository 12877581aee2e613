// Counts the live cells under each sample.
#include "board/each_texel.glsl"
#include "board/slab.glsl"
#include "shared/density.glsl"

uniform ivec4 counted;     // In cells.
uniform ivec2 gridOrigin;  // The first cell of the sample at firstTexel.
uniform int blockShift;

uvec4 texel(ivec2 at) {
    ivec2 corner = gridOrigin + ((at - firstTexel) << blockShift);
    ivec2 begin = max(corner, counted.xy);
    ivec2 end = min(corner + (1 << blockShift), counted.zw);
    uvec4 live = uvec4(0u);
    for (int column = begin.x >> 7; column * texelCells < end.x; ++column) {
        uvec4 wanted = cellsBetween(column, begin.x, end.x);
        for (int y = begin.y; y < end.y; ++y) live += bitCounts(fetchTexel(ivec2(column, y)) & wanted);
    }
    uint count = sum(live);
#ifdef AS_LEVELS
    count = densityLevel(count, 2 * blockShift);
#endif
    return uvec4(count);
}
