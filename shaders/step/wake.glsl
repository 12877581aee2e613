// Lists the jobs that hold a tile which the next pass could change.
#include "shared/activity.glsl"
#include "step/tiles.glsl"

uniform bool repeatsLastPass;

shared uint jobActivity;

// Dead edges are wrapped too, which at worst wakes a tile for nothing.
uint blockActivity(ivec2 tile) {
    // The last column may be narrower than a pass is long, so its neighbours look past it.
    int from = tile.x == 0 ? -2 : -1;
    int to = tile.x == boardTiles.x - 2 ? 2 : 1;
    uint block = 0u;
    for (int dy = -1; dy <= 1; ++dy) {
        int y = tile.y + dy;
        y = y < 0 ? boardTiles.y - 1 : (y == boardTiles.y ? 0 : y);
        for (int x = tile.x + from; x <= tile.x + to; ++x) {
            int wrapped = x < 0 ? max(x + boardTiles.x, 0) : (x >= boardTiles.x ? 0 : x);
            block |= activity[activityIndex(ivec2(wrapped, y))];
        }
    }
    return block;
}

void main() {
    int lane = int(gl_LocalInvocationIndex);
    if (lane == 0) jobActivity = 0u;
    barrier();
    ivec2 tile = tileAt(int(gl_WorkGroupID.x) * TILES_PER_JOB + lane);
    if (lane < TILES_PER_JOB && isInSlab(tile)) {
        uint block = blockActivity(firstTile + tile);
        if (mustStep(block, repeatsLastPass)) atomicOr(jobActivity, block);
    }
    barrier();
    if (lane == 0 && jobActivity != 0u) jobs[atomicAdd(jobCount, 1u)] = gl_WorkGroupID.x;
}
