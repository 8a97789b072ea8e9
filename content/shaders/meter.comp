// The picture's mean brightness, on a scale of ratios, from 32 x 32 of its pixels.

layout(local_size_x = 32) in;

layout(binding = 0) uniform sampler2D lights;
layout(std430, binding = 0) writeonly buffer Reading { float brightness; };

shared float sums[32];

void main()
{
    uint column = gl_LocalInvocationID.x;
    float sum = 0.0;
    for (int row = 0; row < 32; row++)
        sum += log2(max(dot(texelFetch(lights, ivec2((vec2(column, row) + 0.5) / 32.0 * pixels), 0).rgb, vec3(0.25, 0.6, 0.15)), 0.0) + 0.01);
    sums[column] = sum;
    memoryBarrierShared();
    barrier();
    if (column != 0u)
        return;
    for (int other = 1; other < 32; other++)
        sum += sums[other];
    brightness = exp2(sum / 1024.0);
}
