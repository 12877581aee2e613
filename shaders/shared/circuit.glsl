// The Life circuits, for every fast engine. This file is both GLSL and C++.
//
// Each bit of a Word is a different cell, so one logic operation works on 32 to 512 cells.
// Three neighbouring cells along one axis make a Line, which is summed once and then serves the
// three 3x3 blocks that contain it. Cells are stepped in pairs along the other axis, because two
// adjacent cells have two Lines in common and B3/S23 can digest those once:
//
//     2 operations for the Line + 3 shared by the pair + 4 to finish = 7.5 operations a word.
//
// An operation is any function of three inputs, which is one instruction on AVX-512 (vpternlog)
// and on NVIDIA cards (LOP3). Elsewhere the same expressions come to 19.5 two-input gates, once the
// compiler has merged the terms that they share.
//
// The includer defines:
//   Word, and GATE(name, expression), which declares a function of the Words a, b and c;
//   circuitKind, one of conwayCircuit, totalisticCircuit and tableCircuit;
//   Phase, which stands for a CompiledRule::Phase; term(phase, i), which spreads a bit of its
//   terms over a Word; and PICK_LEAF(words, phase, i), which indexes `words` by its leaf i.

// vpternlog overwrites its first input, so where possible that is a value needed no further. Gates
// named AFirst differ only in which two-input term they offer for sharing.
GATE(parity, (a ^ b) ^ c)
GATE(parityAFirst, (b ^ c) ^ a)
GATE(majority, (a & b) | ((a ^ b) & c))
GATE(majorityAFirst, (b & c) | ((b ^ c) & a))
GATE(majorityNotC, ((a & b) | ((a ^ b) & c)) ^ (a ^ b))
GATE(exactlyOne, ((a ^ b) ^ c) & ~(a & b))
GATE(andEither, a & (b | c))
GATE(flipIfBoth, a ^ (b & c))
GATE(ifElse, (a & b) | (c & ~b))  // a if b, else c

struct Line {
    Word before;
    Word centre;
    Word after;
    Word ones;  // The two binary digits of the three cells' sum.
    Word twos;
};

struct Pair {
    Word first;
    Word second;
};

Pair pairOf(Word first, Word second) {
    Pair pair;
    pair.first = first;
    pair.second = second;
    return pair;
}

Line makeLine(Word before, Word centre, Word after) {
    Line line;
    line.before = before;
    line.centre = centre;
    line.after = after;
    line.ones = parityAFirst(before, centre, after);
    line.twos = majorityAFirst(before, centre, after);
    return line;
}

// B3/S23. A cell lives if its block sums to 3, or to 4 with the cell alive.
//
// The sum's lowest bit tells 3 from 4. The other gates find whether the sum is one of the two, from
// a three-bit code of a + b that is not their binary sum: it blurs the totals that cannot matter,
// which is what saves gates.
Pair conwayPair(Line beforeA, Line a, Line b, Line afterB) {
    Word firstOdd = parity(a.ones, b.ones, beforeA.ones);
    Word secondOdd = parity(a.ones, b.ones, afterB.ones);
    Word low = majorityNotC(a.twos, b.twos, b.ones);
    Word high = majority(a.twos, b.twos, b.ones);
    Word carry = majority(a.ones, b.ones, low);
    Word firstCarry = majorityAFirst(beforeA.ones, low, carry);
    Word secondCarry = majority(low, carry, afterB.ones);
    return pairOf(andEither(exactlyOne(firstCarry, high, beforeA.twos), firstOdd, a.centre),
                  andEither(exactlyOne(secondCarry, high, afterB.twos), secondOdd, b.centre));
}

// Any Life-like rule. The two cells go through each gate together, so that a processor loads each
// of the rule's terms once for both. A shader's compiler folds the terms in.
Pair ifElse(Pair a, Pair b, Pair c) {
    return pairOf(ifElse(a.first, b.first, c.first), ifElse(a.second, b.second, c.second));
}

Pair differ(Pair a, Pair b) {
    return pairOf(a.first ^ b.first, a.second ^ b.second);
}

Pair byCentre(Phase phase, int i, Pair centre) {
    Word ifDead = term(phase, i);
    // A sum of 0 has a dead centre, and a sum of 9 a live one.
    if (i == 0 || i == 18) return pairOf(ifDead, ifDead);
    Word flip = term(phase, i + 1);
    return pairOf(flipIfBoth(ifDead, flip, centre.first), flipIfBoth(ifDead, flip, centre.second));
}

// The next states, given that each block's sum is 2 * halfSum + odd.
Pair given(Phase phase, int halfSum, Pair odd, Pair centre) {
    Pair ifEven = byCentre(phase, 4 * halfSum, centre);
    Pair flip = byCentre(phase, 4 * halfSum + 2, centre);
    return pairOf(flipIfBoth(ifEven.first, flip.first, odd.first),
                  flipIfBoth(ifEven.second, flip.second, odd.second));
}

// A block's sum is odd + 2 * (carry + twos) + 4 * fours.
Pair totalisticPair(Phase phase, Line beforeA, Line a, Line b, Line afterB) {
    Pair odd = pairOf(parity(a.ones, b.ones, beforeA.ones), parity(a.ones, b.ones, afterB.ones));
    Pair centre = pairOf(a.centre, b.centre);
    Pair carry = pairOf(majorityAFirst(beforeA.ones, a.ones, b.ones),
                        majority(a.ones, b.ones, afterB.ones));
    Pair twos = pairOf(parity(a.twos, b.twos, beforeA.twos), parity(a.twos, b.twos, afterB.twos));
    Pair fours = pairOf(majorityAFirst(beforeA.twos, a.twos, b.twos),
                        majority(a.twos, b.twos, afterB.twos));
    Pair if0Or4 = ifElse(given(phase, 4, odd, centre), fours, given(phase, 0, odd, centre));
    Pair ifEven = ifElse(given(phase, 2, odd, centre), differ(twos, fours), if0Or4);
    Pair if1Or3 = ifElse(given(phase, 3, odd, centre), fours, given(phase, 1, odd, centre));
    return ifElse(if1Or3, differ(carry, twos), ifEven);
}

// Any rule at all: a decision tree over seven cells, whose leaves are functions of the other two.
// A shader's compiler folds the leaves in and merges equal branches.
struct Leaves {
    Word byTruthTable[16];
};

Leaves makeLeaves(Word a, Word b) {
    Leaves leaves;
    leaves.byTruthTable[0] = a ^ a;
    leaves.byTruthTable[1] = ~(a | b);
    leaves.byTruthTable[2] = ~a & b;
    leaves.byTruthTable[3] = ~a;
    leaves.byTruthTable[4] = a & ~b;
    leaves.byTruthTable[5] = ~b;
    leaves.byTruthTable[6] = a ^ b;
    leaves.byTruthTable[7] = ~(a & b);
    leaves.byTruthTable[8] = a & b;
    leaves.byTruthTable[9] = ~(a ^ b);
    leaves.byTruthTable[10] = b;
    leaves.byTruthTable[11] = ~a | b;
    leaves.byTruthTable[12] = a;
    leaves.byTruthTable[13] = a | ~b;
    leaves.byTruthTable[14] = a | b;
    leaves.byTruthTable[15] = ~(a ^ a);
    return leaves;
}

// Macros, because GLSL has no references to pass the leaves by, and no recursion.
#define LEAF(i) PICK_LEAF(leaves.byTruthTable, phase, i)
#define TREE2(i) ifElse(LEAF((i) + 1), last.before, LEAF(i))
#define TREE4(i) ifElse(TREE2((i) + 2), middle.after, TREE2(i))
#define TREE8(i) ifElse(TREE4((i) + 4), middle.centre, TREE4(i))
#define TREE16(i) ifElse(TREE8((i) + 8), middle.before, TREE8(i))
#define TREE32(i) ifElse(TREE16((i) + 16), first.after, TREE16(i))

Word tableCell(Phase phase, Line first, Line middle, Line last) {
    Leaves leaves = makeLeaves(last.centre, last.after);
    Word ifDead = ifElse(TREE32(32), first.centre, TREE32(0));
    Word ifAlive = ifElse(TREE32(96), first.centre, TREE32(64));
    return ifElse(ifAlive, first.before, ifDead);
}

// The next states of the centres of `a` and `b`, from four consecutive lines.
Pair nextPair(Phase phase, Line beforeA, Line a, Line b, Line afterB) {
    if (circuitKind == conwayCircuit) return conwayPair(beforeA, a, b, afterB);
    if (circuitKind == totalisticCircuit) return totalisticPair(phase, beforeA, a, b, afterB);
    return pairOf(tableCell(phase, beforeA, a, b), tableCell(phase, a, b, afterB));
}
