// Which tiles a pass may skip. This file is both GLSL and C++.
//
// A pass reads one buffer and writes the other, and records for each tile how the two compare.
// Tiles are at least as wide and high as a pass is long, so a tile's future depends on its 3x3
// block of tiles alone. If the last pass left that whole block as it found it, an equal pass will
// do so again, and the buffer that it would write already holds the result. A block that is empty
// in both buffers stays empty through a pass of any length.
//
// A block's activity is the bitwise OR of its tiles'.

uint tileActivity(bool changed, bool alive) {
    return changed ? 3u : (alive ? 1u : 0u);
}

bool mustStep(uint blockActivity, bool repeatsLastPass) {
    return blockActivity > tileActivity(false, repeatsLastPass);
}
