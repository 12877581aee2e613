// How a slab's work is shared out. A tile is one column of texels within one strip of rows, and one
// invocation steps it. A job is one work group's tiles: TILES_PER_JOB places of a list that runs
// through each strip in turn. The list has GHOST_PLACES more places at either end of a strip.
#include "board/slab.glsl"

layout(local_size_x = GROUP_SIZE) in;

// Of the whole board's tiles, row by row.
layout(std430, binding = 0) buffer Activity {
    uint activity[];
};
// The jobs that are awake. The first three words are the arguments of an indirect dispatch.
layout(std430, binding = 1) buffer Jobs {
    uint jobCount;
    uint unusedAxes[2];
    uint jobs[];
};

uniform int strips;
uniform ivec2 firstTile;  // The slab's, among the board's.
uniform ivec2 boardTiles;

// As (column, strip). `place` may be -1.
ivec2 tileAt(int place) {
    int places = slabColumns() + 2 * GHOST_PLACES;
    return ivec2(max(place, 0) % places - GHOST_PLACES, max(place, 0) / places);
}

bool isInSlab(ivec2 tile) {
    return tile.x >= 0 && tile.x < slabColumns() && tile.y < strips;
}

// Strips differ in height by one row at most.
int firstRowOf(int strip) {
    return slabSize.y * strip / strips;
}

int activityIndex(ivec2 boardTile) {
    return boardTile.y * boardTiles.x + boardTile.x;
}
