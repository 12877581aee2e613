// Several generations a dispatch, in registers.
//
// An invocation streams down its tile two rows at a time, through a pipeline with one stage for each
// generation. A stage keeps the line sums of the last two rows that it was given; from those and two
// new rows it makes two rows of the next generation, one row further up, and hands them on. Memory
// is read and written once for DEPTH generations. The only rows stepped in vain are the 2 DEPTH
// that fill the pipeline.
//
// Each stage also needs the cell on either side of the texel, in its own generation:
//  - With SHUFFLE, neighbouring invocations hold neighbouring texels and pass each other the edge
//    words. A subgroup's two outermost invocations only supply their neighbours: the error that
//    enters from their far sides moves a cell a generation, and never crosses their 128 cells.
//  - Otherwise, an invocation loads the 16 cells on either side into one more word and steps that
//    too. It costs a quarter more arithmetic, and needs no communication at all.
//
// The host defines DEPTH, and EACH_STAGE(X) as X(1) to X(DEPTH). Unrolling by hand is what makes
// every driver keep the stages in registers and fold each one's rule constants.
#include "shared/activity.glsl"
#include "step/rows.glsl"
#include "step/tiles.glsl"

layout(binding = 0, rgba32ui) uniform uimage2D target;
uniform bool skipsStill;

// A row on its way through the pipeline. Bits 0 to 15 of `halo` are the cells after the texel, and
// bits 16 to 31 those before it. With SHUFFLE it is unused, and the compiler removes it.
struct Cells {
    uvec4 own;
    uint halo;
};

struct Lines {
    Row own;
    Line halo;
};

struct Stage {
    Lines above;
    Lines last;
};

uint haloOf(uvec4 west, uvec4 east) {
    uvec4 bits = spread(east & 0xFu | west >> 28 << 4) << uvec4(0u, 1u, 2u, 3u);
    return bits.x | bits.y | bits.z | bits.w;
}

Lines linesOf(Cells cells) {
#ifdef SHUFFLE
    uint west = subgroupShuffleUp(cells.own.w, 1u);
    uint east = subgroupShuffleDown(cells.own.x, 1u);
#else
    uint west = cells.halo;
    uint east = cells.halo;
#endif
    return Lines(makeRow(cells.own, west, east),
                 makeLine(cells.halo << 1 | cells.own.w >> 31, cells.halo,
                          cells.halo >> 1 | cells.own.x << 31));
}

void advance(inout Stage stage, Phase phase, inout Cells upper, inout Cells lower) {
    Lines b = linesOf(upper);
    Lines below = linesOf(lower);
    nextRows(phase, stage.above.own, stage.last.own, b.own, below.own, upper.own, lower.own);
    Pair halo = nextPair(phase, stage.above.halo, stage.last.halo, b.halo, below.halo);
    upper.halo = halo.first;
    lower.halo = halo.second;
    stage = Stage(b, below);
}

Cells load(ivec3 columns, int y) {
    return Cells(fetchTexel(ivec2(columns.y, y)),
                 haloOf(fetchTexel(ivec2(columns.x, y)), fetchTexel(ivec2(columns.z, y))));
}

// The stored row below stored row `y`, without storedRow's division.
int rowAfter(int y, int unstoredNext) {
    if (wrapsRows) return y + 1 == slabSize.y ? 0 : y + 1;
    return clamp(unstoredNext, -slabBorder.y, slabSize.y - 1 + slabBorder.y);
}

void clearOutside(inout Cells upper, inout Cells lower, Cells columns, int y) {
    upper = Cells(upper.own & columns.own & rowMask(y), upper.halo & columns.halo & rowMask(y));
    ++y;
    lower = Cells(lower.own & columns.own & rowMask(y), lower.halo & columns.halo & rowMask(y));
}

// Steps rows `top` to before `bottom` of a column, and stores them if `stores`.
void sweep(int column, int top, int bottom, bool stores, bool nearDeadEdge) {
    ivec3 columns = ivec3(storedColumn(column - 1), storedColumn(column), storedColumn(column + 1));
    Cells live = Cells(columnMask(column), haloOf(columnMask(column - 1), columnMask(column + 1)));
    uvec4 own = ownCells(column);

    Row deadRow = makeRow(uvec4(0u), 0u, 0u);
    Lines dead = Lines(deadRow, deadRow.x);
#define DECLARE(n) Stage stage##n = Stage(dead, dead);
    EACH_STAGE(DECLARE)

    // Every invocation makes the same number of turns, so that all take part in every shuffle.
    int turns = ((slabSize.y + strips - 1) / strips + 1) / 2 + DEPTH;
    int stored = storedRow(top - DEPTH);
    for (int turn = 0; turn < turns; ++turn) {
        int y = top - DEPTH + 2 * turn;
        Cells upper = load(columns, stored);
        stored = rowAfter(stored, y + 1);
        Cells lower = load(columns, stored);
        stored = rowAfter(stored, y + 2);
        if (nearDeadEdge) clearOutside(upper, lower, live, y);
#define ADVANCE(n) advance(stage##n, (n + 1) % 2, upper, lower); if (nearDeadEdge) clearOutside(upper, lower, live, y - n);
        EACH_STAGE(ADVANCE)
        y -= DEPTH;
        if (stores && y >= top) {
            if (y < bottom) imageStore(target, ivec2(column, y) + slabBorder, upper.own & own);
            if (y + 1 < bottom) imageStore(target, ivec2(column, y + 1) + slabBorder, lower.own & own);
        }
    }
}

// A busy tile differs in its first row, so a fresh soup pays almost nothing for this.
uint activityAfterSweep(int column, int top, int bottom) {
    uvec4 own = ownCells(column);
    bool changed = false;
    bool alive = false;
    for (int y = top; y < bottom && !changed; ++y) {
        uvec4 cells = imageLoad(target, ivec2(column, y) + slabBorder);
        changed = cells != (fetchTexel(ivec2(column, y)) & own);
        alive = alive || cells != uvec4(0u);
    }
    return tileActivity(changed, alive);
}

void stepTile(int place, bool isOwner) {
    ivec2 tile = tileAt(place);
    int top = firstRowOf(tile.y);
    int bottom = firstRowOf(tile.y + 1);
    bool stores = isOwner && isInSlab(tile);
#ifdef SHUFFLE
    // Masking costs an operation a word, so subgroups far from a dead edge take a copy without it.
    bool nearDeadEdge = columnMask(tile.x) != uvec4(0xFFFFFFFFu) ||
                        (rowMask(top - DEPTH) & rowMask(bottom + DEPTH)) == 0u;
    if (subgroupAny(nearDeadEdge)) {
        sweep(tile.x, top, bottom, stores, true);
    } else {
        sweep(tile.x, top, bottom, stores, false);
    }
#else
    sweep(tile.x, top, bottom, stores, true);
#endif
    if (stores && skipsStill) {
        activity[activityIndex(firstTile + tile)] = activityAfterSweep(tile.x, top, bottom);
    }
}

void main() {
    int firstPlace = int(skipsStill ? jobs[gl_WorkGroupID.x] : gl_WorkGroupID.x) * TILES_PER_JOB;
#ifdef SHUFFLE
    // One turn, unless the driver has compiled for smaller subgroups than it reports.
    int owners = int(gl_SubgroupSize) - 2;
    int lane = int(gl_SubgroupInvocationID) - 1;
    for (int first = int(gl_SubgroupID) * owners; first < TILES_PER_JOB;
         first += int(gl_NumSubgroups) * owners) {
        stepTile(firstPlace + first + lane,
                 lane >= 0 && lane < owners && first + lane < TILES_PER_JOB);
    }
#else
    stepTile(firstPlace + int(gl_LocalInvocationIndex), true);
#endif
}
