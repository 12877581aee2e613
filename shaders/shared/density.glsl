// This file is both GLSL and C++.

// `count` live cells of 2^areaShift, in 255ths. It rounds up, so that one cell is never lost.
uint densityLevel(uint count, int areaShift) {
    // Dropping the low bits of a huge count keeps the product within 32 bits.
    int dropped = areaShift > 20 ? areaShift - 20 : 0;
    uint kept = (count + (1u << dropped) - 1u) >> dropped;
    int shift = areaShift - dropped;
    return (kept * 255u + (1u << shift) - 1u) >> shift;
}
