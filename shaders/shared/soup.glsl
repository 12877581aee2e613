// The seeded soup. This file is both GLSL and C++.
//
// The includer defines SoupWord, one or more 32-bit words side by side, and anySet(SoupWord).

// A one-to-one mix in which each input bit affects every output bit. The multipliers are those of
// Chris Wellons's "lowbias32".
SoupWord scramble(SoupWord bits) {
    bits = (bits ^ (bits >> 16)) * SoupWord(0x7FEB352Du);
    bits = (bits ^ (bits >> 15)) * SoupWord(0x846CA68Bu);
    return bits ^ (bits >> 16);
}

// The 32 cells that start at x = 32 * column. `threshold` is the density in units of 2^-31.
//
// A cell is alive if its own random fraction is below the density. The fractions are drawn a binary
// digit at a time for all 32 cells together, and a cell is decided at the first digit that differs
// from the density's. So a density of 1/2 takes one round, and any other about six.
SoupWord soupWord(uint seedLow, uint seedHigh, uint threshold, SoupWord column, uint y) {
    if (threshold >= 0x80000000u) return SoupWord(0xFFFFFFFFu);
    SoupWord rowKey = scramble(scramble(SoupWord(seedLow) + SoupWord(0x9E3779B9u)) + SoupWord(y));
    SoupWord rowMask = scramble(scramble(SoupWord(seedHigh) ^ SoupWord(y * 0x85EBCA6Bu)) + rowKey);
    SoupWord counter = (column << 5) + rowKey;
    SoupWord alive = SoupWord(0u);
    SoupWord undecided = ~alive;
    for (uint digits = threshold << 1; digits != 0u && anySet(undecided); digits <<= 1) {
        SoupWord drawn = scramble(scramble(counter) ^ rowMask);
        counter = counter + SoupWord(1u);
        if (digits >= 0x80000000u) {
            alive = alive | (undecided & ~drawn);
            undecided = undecided & drawn;
        } else {
            undecided = undecided & ~drawn;
        }
    }
    return alive;
}
