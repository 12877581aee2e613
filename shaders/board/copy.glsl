#include "board/each_texel.glsl"

uniform usampler2D source;

uvec4 texel(ivec2 at) {
    return texelFetch(source, at, 0);
}
