// One step of the bloom: to a picture of half the size, or back up from one.

layout(binding = 0) uniform sampler2D source;

layout(location = 0) uniform vec4 texel_spread_floor; // a pixel of the result; how far to reach; the light that does not bloom

layout(location = 0) out vec4 light_out;

vec3 tap(vec2 offset)
{
    vec3 light = textureLod(source, (gl_FragCoord.xy + offset * texel_spread_floor.z) * texel_spread_floor.xy, 0.0).rgb;
    light = clamp(light, 0.0, 6e4); // a half float may have overflowed, and one NaN would spread over the screen
    float peak = max(max(light.r, light.g), max(light.b, 1e-6));
    return light * (clamp(peak - texel_spread_floor.w, 0.0, 24.0) / peak);
}

void main()
{
    light_out = vec4(0.25 * (tap(vec2(-1, -1)) + tap(vec2(1, -1)) + tap(vec2(-1, 1)) + tap(vec2(1, 1))), 0.0);
}
