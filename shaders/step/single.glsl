// One generation, a texel an invocation: the stepper for drivers without compute shaders.
#include "board/each_texel.glsl"
#define REACHES_ONE  // Which saves the divisions in storedIndex.
#include "step/rows.glsl"

Row rowAt(ivec2 at) {
    int y = storedRow(at.y);
    uint inside = rowMask(at.y);
    uint west = fetchTexel(ivec2(storedColumn(at.x - 1), y)).w & columnMask(at.x - 1).w;
    uint east = fetchTexel(ivec2(storedColumn(at.x + 1), y)).x & columnMask(at.x + 1).x;
    return makeRow(fetchTexel(ivec2(at.x, y)) & inside, west & inside, east & inside);
}

uvec4 texel(ivec2 at) {
    Row below = rowAt(at + ivec2(0, 1));
    uvec4 next;
    uvec4 unused;
    nextRows(0, rowAt(at - ivec2(0, 1)), rowAt(at), below, below, next, unused);
    return next & ownCells(at.x);
}
