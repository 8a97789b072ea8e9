// The water: its surface from either side, and what it does to the light that passes through it.

layout(location = 2) uniform float wave_height; // 0 or 1

layout(location = 0) out vec4 light_out;

const float DIVERS_MURK = 0.3; // from within it is clearer, so that one can build there

// The slope and the height. They repeat as the ground does, and fade as they shrink toward a pixel.
vec3 waves(vec2 at, float blur)
{
    const vec2 COUNTS[7] = vec2[](vec2(7, 3), vec2(-9, 14), vec2(25, -11), vec2(-17, -39), vec2(61, 43), vec2(-113, 37), vec2(59, -181));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 7; i++) {
        vec2 wave = COUNTS[i] * (6.2831853 / 2560.0);
        float number = length(wave), phase = dot(wave, at + ground_shift) - seconds * 9.0 * sqrt(number) + 1.5 * sum.z;
        sum += vec3(wave * cos(phase), sin(phase)) * (0.016 / number * clamp(1.2 - blur * number * 0.6, 0.0, 1.0));
    }
    return sum * wave_height * (0.7 + length(weather.zw) / 120.0);
}

vec3 through_water(vec3 light, float way)
{
    vec3 own = water_color.rgb * (sun.skylight.rgb + 0.45 * sun.direct.rgb * sun.axes[2].z) * 0.36;
    return mix(own * exp(min(-water_color.w, 0.0) / 900.0), light, exp(-way * (0.0015 + 0.013 * (1.0 - water_color.rgb))));
}

void main()
{
    sun = passed_sun;
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float stretch = length(ray_step), solid = distance_at(texelFetch(depths, pixel, 0).r) * stretch;
    vec3 direction = ray_step / stretch, behind = texelFetch(lit_picture, pixel, 0).rgb;
    bool is_under = water_color.w > 0.0 && is_parallel == 0.0;
    float rise = is_under ? max(direction.z, 1e-5) : min(direction.z, -1e-5), level = (water_color.w - ray_start.z) / rise;
    vec3 position = ray_start + direction * level;
    vec3 wave = waves(position.xy, pixel_size_at(position) / sqrt(abs(rise))), normal = normalize(vec3(-wave.xy, 1.0));
    float deep = solid - level - wave.z / rise * min(abs(water_color.w) / 8.0, 1.0); // so that it laps at the shore
    bool is_met = deep > 0.0 && direction.z * rise > 0.0;

    vec2 bend = vec2(dot(wave.xy, right.xy), dot(wave.xy, forward.xy)) * min(deep, 60.0) * 0.5 / pixel_size_at(position);
    ivec2 bent = clamp(pixel + ivec2(clamp(bend, -0.03 * pixels.y, 0.03 * pixels.y)), ivec2(0), ivec2(pixels) - 1);
    vec3 beyond = distance_at(texelFetch(depths, bent, 0).r) * stretch > level ? texelFetch(lit_picture, bent, 0).rgb : behind;

    vec3 reflected = reflect(direction, normal);
    reflected.z = abs(reflected.z);
    vec4 found = mirrored(position, reflected, is_met && !is_under);
    float facing = min(abs(dot(normal, direction)), 1.0), fresnel = 0.02 + 0.85 * pow(1.0 - facing, 5.0);
    vec3 direct = sun.direct.rgb * sunlit(position, vec3(0, 0, 1));
    vec3 above = mix(through_water(beyond, deep * (1.0 + abs(rise))), mix(sky_color(reflected), found.rgb, found.a), fresnel);
    above += direct * fresnel * min(highlight_of(normal, -direction, sun.axes[2], 0.17) * max(sun.axes[2].z, 0.1), 200.0);
    above = mix(above, sun.skylight.rgb + 0.5 * direct, 0.45 * (1.0 - smoothstep(0.4, 1.6, deep * abs(rise))));
    above = mix(above, haze_color(direction), haze_at(position));

    // From below, the sky shows in a round window. Outside that the surface mirrors the depths.
    vec3 below = mix(through_water(vec3(0.0), 1e4) * (1.4 + 6.0 * wave.x), beyond, smoothstep(0.5, 0.72, facing + 2.0 * wave.y));
    light_out = vec4(is_under ? through_water(is_met ? below : behind, DIVERS_MURK * (is_met ? level : solid)) : is_met ? above : behind, 1.0);
}
