// One level of the depth pyramid: each texel holds the farthest depth of the 2 x 2 texels beneath it.

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform sampler2D finer;
layout(binding = 0, r32f) uniform writeonly image2D coarser;

layout(location = 0) uniform ivec2 finer_size;
layout(location = 1) uniform int finer_level;

void main()
{
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    float farthest = 1.0;
    for (int i = 0; i < 4; i++)
        farthest = min(farthest, texelFetch(finer, min(texel * 2 + ivec2(i & 1, i >> 1), finer_size - 1), finer_level).r);
    imageStore(coarser, texel, vec4(farthest));
}
