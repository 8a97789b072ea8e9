// Joins this frame's samples, which lie a little elsewhere each time, with the picture so far, at the screen's full size.

layout(binding = 0) uniform sampler2D samples;
layout(binding = 5) uniform sampler2D depths;
layout(binding = 14) uniform sampler2D history; // with the weight of its samples in alpha

layout(location = 0) uniform mat4 last_projection; // from where the eye is now
layout(location = 1) uniform vec2 most_weight_and_slack;

layout(location = 0) out vec4 color_out;

// Sharper than a plain look-up, which would blur a little more with each frame.
vec4 history_at(vec2 at, vec2 size)
{
    vec2 centre = floor(at * size - 0.5) + 0.5, t = at * size - centre;
    vec2 before = t * (t - 0.5 - 0.5 * t * t), after = t * t * (0.5 * t - 0.5), middle = 1.0 - before - after;
    vec2 inner = (centre + t * (0.5 + t * (2.0 - 1.5 * t)) / middle) / size, low = (centre - 1.0) / size, high = (centre + 2.0) / size;
    vec4 weights = vec4(before.x, after.x, before.y, after.y) * middle.yyxx;
    return (textureLod(history, inner, 0.0) * middle.x * middle.y + textureLod(history, vec2(low.x, inner.y), 0.0) * weights.x +
            textureLod(history, vec2(high.x, inner.y), 0.0) * weights.y + textureLod(history, vec2(inner.x, low.y), 0.0) * weights.z +
            textureLod(history, vec2(inner.x, high.y), 0.0) * weights.w) / (middle.x * middle.y + dot(weights, vec4(1.0)));
}

void main()
{
    vec2 size = vec2(textureSize(history, 0)), at = gl_FragCoord.xy / size, sampled = (at + 0.5 * jitter) * pixels;
    ivec2 last = ivec2(pixels) - 1, pixel = clamp(ivec2(sampled), ivec2(0), last);
    vec3 least = vec3(1.0), most = vec3(0.0), own = texelFetch(samples, pixel, 0).rgb;
    float depth = 0.0;
    for (int i = 0; i < 9; i++) {
        ivec2 other = clamp(pixel + ivec2(i % 3, i / 3) - 1, ivec2(0), last);
        vec3 color = texelFetch(samples, other, 0).rgb;
        least = min(least, color);
        most = max(most, color);
        depth = max(depth, i % 2 == 0 ? texelFetch(depths, other, 0).r : 0.0);
    }
    vec2 aside = (at - 0.5) * pixels * pixel_size;
    float ahead = distance_at(depth);
    vec4 before = last_projection * vec4(forward * ahead + (right * aside.x + up * aside.y) * mix(ahead, 1.0, is_parallel), 1.0);
    vec2 from = before.xy / before.w * 0.5 + 0.5;
    vec4 old = history_at(from, size), riding = textureLod(history, at, 0.0);
    // What moves with the eye, such as the player's own car, is where it was on the screen.
    old = distance(old.rgb, own) > 2.0 * distance(riding.rgb, own) + 0.12 ? riding : old;
    vec3 held = clamp(old.rgb, least - most_weight_and_slack.y, most + most_weight_and_slack.y);
    float weight = before.w > 0.0 && from == clamp(from, 0.0, 1.0) ? clamp(old.a, 0.0, most_weight_and_slack.x) : 0.0;
    weight /= 1.0 + 60.0 * distance(held, old.rgb);

    vec2 off = (sampled - vec2(pixel) - 0.5) * size / pixels;
    float nearness = exp(-2.6 * dot(off, off)), vague = 0.03;
    vec3 sum = held * weight + own * nearness + textureLod(samples, sampled / pixels, 0.0).rgb * vague;
    color_out = vec4(sum / (weight + nearness + vague), weight + nearness + vague);
}
