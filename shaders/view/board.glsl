// Density levels to the window's pixels.
#include "shared/tone.glsl"

uniform usampler2D levels;
uniform ivec2 sampleCount;
uniform vec2 topLeftPixel;   // The view's corner, as gl_FragCoord has it.
uniform vec2 topLeftSample;  // The same point among the samples.
uniform float samplesPerPixel;
uniform vec3 deadColour;
uniform vec3 aliveColour;
uniform vec3 lineColour;

out vec4 colour;

float densityAt(ivec2 at) {
    return float(texelFetch(levels, clamp(at, ivec2(0), sampleCount - 1), 0).x) / 255.0;
}

void main() {
    vec2 centre = topLeftSample + (gl_FragCoord.xy - topLeftPixel) * vec2(1.0, -1.0) * samplesPerPixel;
#ifdef REDUCE
    // A pixel is one to two samples wide. Weighting each by how much of it the pixel covers gives
    // every live cell the same ink in all, wherever it falls, so nothing shimmers as it moves.
    float width = min(samplesPerPixel, 2.0);
    vec2 begin = centre - width / 2.0;
    ivec2 first = ivec2(floor(begin));
    float ink = 0.0;
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 3; ++x) {
            vec2 corner = vec2(first + ivec2(x, y));
            vec2 covered = max(min(corner + 1.0, begin + width) - max(corner, begin), 0.0);
            ink += covered.x * covered.y * toneOf(densityAt(first + ivec2(x, y)));
        }
    }
    // Sparse ink is counted in full, and only dense ink is averaged: a glider must not fade.
    float mean = ink / (width * width);
    colour = vec4(mix(deadColour, aliveColour, max(mean, min(ink, toneOf(0.001)))), 1.0);
#else
    bool onLine = any(lessThan(fract(centre), vec2(samplesPerPixel)));
    float tone = toneOf(densityAt(ivec2(floor(centre))));
    colour = vec4(mix(onLine ? lineColour : deadColour, aliveColour, tone), 1.0);
#endif
}
