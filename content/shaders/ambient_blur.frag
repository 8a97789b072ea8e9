// Averages the pattern of ambient.frag or bounce.frag, but not across a step in distance.

layout(binding = 0) uniform sampler2D raw;

#ifdef BOUNCE
#define DISTANCE a
#define STEP 4
#else
#define DISTANCE g
#define STEP ambient_step
#endif

layout(location = 0) out vec4 mean;

void main()
{
    ivec2 cell = ivec2(gl_FragCoord.xy), last = textureSize(raw, 0) - 1;
    float distance = texelFetch(raw, cell, 0).DISTANCE, weights = 0.0;
    float tolerance = 20.0 * float(STEP) * pixel_size * mix(distance, 1.0, is_parallel);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 9; i++) {
        vec4 other = texelFetch(raw, clamp(cell + ivec2(i % 3, i / 3) - 1, ivec2(0), last), 0);
        float weight = max(1.0 - abs(other.DISTANCE - distance) / tolerance, 1e-3);
        sum += other * weight;
        weights += weight;
    }
    mean = sum / weights;
}
