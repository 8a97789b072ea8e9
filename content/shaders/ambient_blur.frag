// Averages the pattern of ambient.frag, but not across a step in distance.

layout(binding = 0) uniform sampler2D raw;

layout(location = 0) out float openness;

void main()
{
    ivec2 cell = ivec2(gl_FragCoord.xy), last = textureSize(raw, 0) - 1;
    float distance = texelFetch(raw, cell, 0).g, sum = 0.0, weights = 0.0;
    float tolerance = 20.0 * float(ambient_step) * pixel_size * mix(distance, 1.0, is_parallel);
    for (int i = 0; i < 9; i++) {
        vec2 other = texelFetch(raw, clamp(cell + ivec2(i % 3, i / 3) - 1, ivec2(0), last), 0).rg;
        float weight = max(1.0 - abs(other.g - distance) / tolerance, 1e-3);
        sum += other.r * weight;
        weights += weight;
    }
    openness = sum / weights;
}
