// How much of the sky reaches each point, judged from the depths around it, at a fraction of the size. Neighbouring pixels
// look in different directions, in a pattern of 3 x 3 that ambient_blur.frag averages away.

layout(binding = 5) uniform sampler2D depths;

layout(location = 0) out vec2 openness_and_distance;

const float REACH = 30.0; // units

// Across, up and ahead of the eye.
vec3 position_of(ivec2 pixel)
{
    pixel = clamp(pixel, ivec2(0), ivec2(pixels) - 1);
    float ahead = distance_at(texelFetch(depths, pixel, 0).r);
    return vec3((vec2(pixel) + 0.5 - pixels * 0.5) * (pixel_size * (depth_range > 0.0 ? 1.0 : ahead)), ahead);
}

// The step to the neighbour that is more likely on the same face.
vec3 tangent(vec3 position, ivec2 pixel, ivec2 step)
{
    vec3 ahead = position_of(pixel + step) - position, behind = position - position_of(pixel - step);
    float to_ahead = dot(ahead, ahead), to_behind = dot(behind, behind);
    return (to_ahead < to_behind && to_ahead > 0.0) || to_behind == 0.0 ? ahead : behind;
}

void main()
{
    ivec2 cell = ivec2(gl_FragCoord.xy), pixel = min(cell * ambient_step + ambient_step / 2, ivec2(pixels) - 1);
    vec3 position = position_of(pixel);
    float size = pixel_size * mix(position.z, 1.0, is_parallel);
    vec3 normal = normalize(cross(tangent(position, pixel, ivec2(0, 1)) / size, tangent(position, pixel, ivec2(1, 0)) / size));
    float radius = clamp(REACH / size, pixels.y * 0.02, pixels.y * 0.09), reach = radius * size;

    float phase = (float((cell.x % 3 + cell.y % 3 * 3) * 4 % 9) + 0.5) / 9.0, blocked = 0.0;
    vec2 direction = vec2(cos(phase * 25.13), sin(phase * 25.13));
    const mat2 GOLDEN_TURN = mat2(-0.7374, 0.6755, -0.6755, -0.7374);
    int tap = 0;
    do {
        float along = (float(tap) + phase) / float(ambient_taps);
        vec3 offset = position_of(pixel + ivec2(direction * (2.0 + radius * along * along))) - position;
        float distance = length(offset) + 1e-6;
        blocked += max(dot(offset, normal) / distance - 0.12, 0.0) * clamp(2.0 - distance / reach, 0.0, 1.0);
        direction = GOLDEN_TURN * direction;
    } while (++tap < ambient_taps);
    openness_and_distance = vec2(clamp(1.0 - 2.2 * blocked / float(ambient_taps), 0.0, 1.0), position.z);
}
