// The air's own light, from the table that src/render/sky.c works out, and what the clouds' shaders share.

layout(binding = 7) uniform sampler2D sky_table;
layout(binding = 8) uniform sampler2D cloud_pattern;

const float CLOUD_BASE = 12000.0, CLOUD_TOP = 20000.0, CLOUD_PERIOD = 163840.0; // units

// How much of the sky that way is hidden by haze and fog.
float sky_veil(vec3 direction)
{
    float fog = sun.direct.w * 2500.0 / ((1.0 + abs(sun.groundlight.w) / 2500.0) * max(direction.z, 1e-3));
    float thinned = 1.0 / (1.0 + fog * (0.5 + 0.25 * fog));
    return 1.0 - thinned * thinned * smoothstep(0.0, 0.07, direction.z);
}

vec3 air_color(vec3 direction)
{
    float toward = dot(normalize(direction.xy + 1e-6), vec2(sun.haze_toward.w, sun.haze_away.w));
    vec2 at = sqrt(max(vec2(0.5 - 0.5 * toward, direction.z), 0.0));
    return textureLod(sky_table, (at * 31.0 + 0.5) / 32.0, 0.0).rgb;
}

vec3 sky_color(vec3 direction)
{
    return mix(air_color(direction), haze_color(direction), sky_veil(direction));
}

// Above zero there is cloud. `at` is from the eye.
float cloud_shape(vec2 at)
{
    return textureLod(cloud_pattern, (at + cloud_layer.xy) / CLOUD_PERIOD, 0.0).r - cloud_layer.z;
}
