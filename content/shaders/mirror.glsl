// Follows a reflected ray across the screen.

layout(binding = 0) uniform sampler2D lit_picture;

layout(location = 1) uniform int mirror_steps; // zero: nothing is ever found

// From -1 to 1, with depth.
vec3 screen_place(vec3 position)
{
    return vec3(vec2(dot(position, right), dot(position, up)) / (0.5 * pixel_size * pixels), near_distance) / dot(position, forward);
}

ivec2 pixel_of(vec3 place)
{
    return clamp(ivec2((place.xy * 0.5 + 0.5) * pixels), ivec2(0), ivec2(pixels) - 1);
}

// The light that it meets, and how far to trust that.
vec4 mirrored(vec3 position, vec3 direction, bool is_wanted)
{
    float ahead = dot(position, forward), onward = dot(direction, forward);
    vec3 from = screen_place(position), way = screen_place(position + direction * (onward < -0.02 ? ahead * -0.8 / onward : ahead * 40.0)) - from;
    // Near the sides a ray would leave the screen and find nothing, which shows as a bright border. So there it is bent
    // to run straight up.
    way.x *= way.x * from.x > 0.0 ? min((1.0 - abs(from.x)) / abs(way.x), 1.0) : 1.0;
    vec2 room = (1.0 - from.xy * sign(way.xy)) / max(abs(way.xy), 1e-6);
    way *= min(min(room.x, room.y), 1.0);

    int steps = is_wanted && is_parallel == 0.0 ? mirror_steps : 0;
    float before = 0.0, behind = -1.0, offset = fract(52.9829 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584))));
    for (int i = 0; i < steps && behind < 0.0; i++) {
        float along = (float(i) + 0.5 + 0.5 * offset) / float(steps);
        along *= along;
        vec3 at = from + way * along;
        float depth = texelFetch(depths, pixel_of(at), 0).r, last = from.z + way.z * before;
        bool is_met = depth > at.z * 1.003 && depth < max(last, at.z) * 1.25;
        behind = is_met ? along : behind;
        before = is_met ? before : along;
    }
    for (int i = 0; i < 5 && behind >= 0.0; i++) {
        float middle = 0.5 * (before + behind);
        bool is_met = texelFetch(depths, pixel_of(from + way * middle), 0).r > from.z + way.z * middle;
        behind = is_met ? middle : behind;
        before = is_met ? before : middle;
    }
    vec3 end = from + way * (behind < 0.0 ? 1.0 : behind);
    bool is_sky = steps > 0 && onward > 0.0 && texelFetch(depths, pixel_of(end), 0).r == 0.0;
    return vec4(min(texelFetch(lit_picture, pixel_of(end), 0).rgb, 16.0), behind >= 0.0 || is_sky ? 1.0 - smoothstep(0.85, 1.0, end.y) : 0.0);
}
