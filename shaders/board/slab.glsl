// A slab is the part of the board that one texture holds.
//
// A texel is 128 cells of one row, interleaved: cell x is bit x / 4 of component x % 4. A cell's
// left and right neighbours are then the same bit of the adjacent components, and only a texel's
// two ends need a shift. Around the slab there may be a border of ghost texels, which hold copies of
// the cells beyond its sides. The last texel of a row may hold such copies past the slab's width.
//
// Positions count from the slab's own top-left cell or texel.

const int texelCells = 128;

#ifdef COMPUTE
layout(binding = 1, rgba32ui) readonly uniform uimage2D slab;
#else
uniform usampler2D slab;
#endif
uniform ivec2 slabSize;    // In cells.
uniform ivec2 slabBorder;  // In texels.

int slabColumns() {
    return (slabSize.x + texelCells - 1) / texelCells;
}

// The bits of a texel's first `count` cells. Any count will do.
uvec4 firstCells(int count) {
    uvec4 bits = uvec4((clamp(count, 0, texelCells) + ivec4(3, 2, 1, 0)) >> 2);
    // In two steps, because a shift by 32 is undefined.
    return ~(uvec4(0xFFFFFFFFu) << (bits >> 1) << (bits - (bits >> 1)));
}

// The bits of a column's texels for the cells from x = begin to before x = end.
uvec4 cellsBetween(int column, int begin, int end) {
    return firstCells(end - column * texelCells) & ~firstCells(begin - column * texelCells);
}

uvec4 fetchTexel(ivec2 at) {
#ifdef COMPUTE
    return imageLoad(slab, at + slabBorder);
#else
    return texelFetch(slab, at + slabBorder, 0);
#endif
}

uvec4 ownCells(int column) {
    return cellsBetween(column, 0, slabSize.x);
}

// Moves bit i of a byte to bit 4 i.
uvec4 spread(uvec4 bytes) {
    bytes = (bytes | bytes << 12) & 0x000F000Fu;
    bytes = (bytes | bytes << 6) & 0x03030303u;
    return (bytes | bytes << 3) & 0x11111111u;
}

// Moves bit 4 i of a word to bit i.
uvec4 gather(uvec4 words) {
    words &= 0x11111111u;
    words = (words | words >> 3) & 0x03030303u;
    words = (words | words >> 6) & 0x000F000Fu;
    return (words | words >> 12) & 0xFFu;
}

// Between a texel and 128 cells in plain order.
uvec4 interleave(uvec4 plain) {
    uvec4 lane = uvec4(0u, 1u, 2u, 3u);
    return gather(uvec4(plain.x) >> lane) | gather(uvec4(plain.y) >> lane) << 8 |
           gather(uvec4(plain.z) >> lane) << 16 | gather(uvec4(plain.w) >> lane) << 24;
}

uvec4 deinterleave(uvec4 cells) {
    uvec4 byteStart = uvec4(0u, 8u, 16u, 24u);
    return spread(uvec4(cells.x) >> byteStart & 0xFFu) |
           spread(uvec4(cells.y) >> byteStart & 0xFFu) << 1 |
           spread(uvec4(cells.z) >> byteStart & 0xFFu) << 2 |
           spread(uvec4(cells.w) >> byteStart & 0xFFu) << 3;
}

uvec4 bitCounts(uvec4 words) {
#if __VERSION__ >= 400
    return uvec4(bitCount(words));
#else
    words -= words >> 1 & 0x55555555u;
    words = (words & 0x33333333u) + (words >> 2 & 0x33333333u);
    return ((words + (words >> 4)) & 0x0F0F0F0Fu) * 0x01010101u >> 24;
#endif
}

uint sum(uvec4 parts) {
    return parts.x + parts.y + parts.z + parts.w;
}
