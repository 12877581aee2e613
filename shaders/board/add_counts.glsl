// For a picture that takes several batches: adds one batch's counts, which may be of smaller blocks,
// to the picture's. A last round with nothing to add turns those into levels.
#include "board/each_texel.glsl"
#include "shared/density.glsl"

uniform usampler2D counts;
uniform usampler2D parts;
uniform ivec4 partsRect;  // In parts, from the corner of the sample at firstTexel.
uniform int partShift;    // A sample is 2^partShift parts a side.
uniform int blockShift;

uvec4 texel(ivec2 at) {
    uint count = texelFetch(counts, at, 0).x;
#ifdef AS_LEVELS
    count = densityLevel(count, 2 * blockShift);
#else
    ivec2 corner = (at - firstTexel) << partShift;
    ivec2 begin = max(corner, partsRect.xy) - partsRect.xy;
    ivec2 end = min(corner + (1 << partShift), partsRect.zw) - partsRect.xy;
    for (int y = begin.y; y < end.y; ++y) {
        for (int x = begin.x; x < end.x; ++x) count += texelFetch(parts, ivec2(x, y), 0).x;
    }
#endif
    return uvec4(count);
}
