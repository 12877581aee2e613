// This file is both GLSL and C++.

// How much ink a block of cells gets in a reduced picture. Any live cell at all earns a good part,
// so that a lone glider shows however far away it is.
float toneOf(float density) {
    return density > 0.0f ? 0.3f + 0.7f * density : 0.0f;
}
