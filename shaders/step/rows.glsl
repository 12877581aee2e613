// What both steppers share: the circuit applied to rows of texels, and the board's edges.
//
// The host defines circuitKind, RULE_TERMS and RULE_LEAVES from a CompiledRule. Phase 0 is that
// of the first generation that the shader takes.
#include "board/slab.glsl"

const int conwayCircuit = 0;
const int totalisticCircuit = 1;
const uint ruleTerms[2] = uint[](RULE_TERMS);
const int ruleLeaves[256] = int[](RULE_LEAVES);

#define Word uint
#define Phase int
#define GATE(name, expression) Word name(Word a, Word b, Word c) { return expression; }
#define PICK_LEAF(words, phase, i) words[ruleLeaves[(phase) * 128 + (i)]]
Word term(Phase phase, int i) {
    return 0u - (ruleTerms[phase] >> i & 1u);
}
#include "shared/circuit.glsl"

uniform ivec4 liveRect;  // In cells. Everything outside it is dead for ever.
uniform bool wrapsColumns;
uniform bool wrapsRows;

// The horizontal lines around a texel's cells.
struct Row {
    Line x;
    Line y;
    Line z;
    Line w;
};

// The highest bit of `west` and the lowest of `east` are the cells on either side of the texel.
Row makeRow(uvec4 cells, uint west, uint east) {
    return Row(makeLine(cells.w << 1 | west >> 31, cells.x, cells.y),
               makeLine(cells.x, cells.y, cells.z),
               makeLine(cells.y, cells.z, cells.w),
               makeLine(cells.z, cells.w, cells.x >> 1 | east << 31));
}

// The next generation of rows `a` and `b`.
void nextRows(Phase phase, Row above, Row a, Row b, Row below, out uvec4 nextA, out uvec4 nextB) {
    Pair x = nextPair(phase, above.x, a.x, b.x, below.x);
    Pair y = nextPair(phase, above.y, a.y, b.y, below.y);
    Pair z = nextPair(phase, above.z, a.z, b.z, below.z);
    Pair w = nextPair(phase, above.w, a.w, b.w, below.w);
    nextA = uvec4(x.first, y.first, z.first, w.first);
    nextB = uvec4(x.second, y.second, z.second, w.second);
}

// Where to fetch a column or row that may lie outside the slab. Beyond a dead edge any place in the
// texture will do, as the masks below then clear what was fetched.
int storedIndex(int index, int count, int border, bool wraps) {
#ifdef REACHES_ONE
    int wrapped = index < 0 ? count - 1 : index == count ? 0 : index;
#else
    // % is undefined for negative numbers, and no index is below -64.
    int wrapped = (index + 64 * count) % count;
#endif
    return wraps ? wrapped : clamp(index, -border, count - 1 + border);
}

int storedColumn(int column) {
    return storedIndex(column, slabColumns(), slabBorder.x, wrapsColumns);
}

int storedRow(int y) {
    return storedIndex(y, slabSize.y, slabBorder.y, wrapsRows);
}

uvec4 columnMask(int column) {
    return cellsBetween(column, liveRect.x, liveRect.z);
}

uint rowMask(int y) {
    return y >= liveRect.y && y < liveRect.w ? 0xFFFFFFFFu : 0u;
}
