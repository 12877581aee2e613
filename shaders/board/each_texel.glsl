// Turns a function into a compute shader or a fragment shader, so that both GPU engines share every
// operation on the board. The includer defines texel(), and it fills one rectangle of the target.

uniform ivec4 targetRect;
uniform ivec2 firstTexel;  // What texel() is given for the rectangle's top-left corner.

uvec4 texel(ivec2 at);

#ifdef COMPUTE
layout(local_size_x = 64) in;
layout(binding = 0) writeonly uniform uimage2D target;
uniform int groupShift;  // A work group is 2^groupShift texels wide.

void main() {
    int lane = int(gl_LocalInvocationIndex);
    ivec2 offset = (ivec2(gl_WorkGroupID.xy) << ivec2(groupShift, 6 - groupShift)) +
                   ivec2(lane & (1 << groupShift) - 1, lane >> groupShift);
    if (any(greaterThanEqual(offset, targetRect.zw - targetRect.xy))) return;
    imageStore(target, targetRect.xy + offset, texel(firstTexel + offset));
}
#else
out uvec4 result;

void main() {
    result = texel(firstTexel + ivec2(gl_FragCoord.xy) - targetRect.xy);
}
#endif
