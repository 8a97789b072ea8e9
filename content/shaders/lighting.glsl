// The sun, the sky, and how a surface answers them. All in linear light, where sunlit white is about 1.

layout(binding = 6) uniform sampler2DArrayShadow cascades;
layout(binding = 7) uniform sampler2DShadow prop_shadow;

const vec3 SUNLIGHT = vec3(1.42, 1.27, 1.04);
const vec3 ZENITH = vec3(0.13, 0.32, 0.80), HORIZON = vec3(0.66, 0.79, 0.93);
const vec3 SKYLIGHT = vec3(0.33, 0.40, 0.54), GROUNDLIGHT = vec3(0.22, 0.22, 0.18);

vec3 sky_color(vec3 direction)
{
    float low = 1.0 - max(direction.z, 0.0), toward_sun = max(dot(direction, sun), 0.0);
    low *= low;
    toward_sun *= toward_sun;
    toward_sun *= toward_sun;
    return mix(ZENITH, HORIZON, low * low) + SUNLIGHT * (0.2 * toward_sun * toward_sun);
}

// What a surface mirrors: the sky and the ground, blurred toward plain daylight the more matt it is.
vec3 surroundings(vec3 direction, float roughness)
{
    vec3 sky = mix(sky_color(direction), vec3(0.62, 0.66, 0.74), 0.55);
    return mix(GROUNDLIGHT, sky, clamp(direction.z / (roughness + 0.02) + 0.6, 0.0, 1.0));
}

bool is_in_map(vec3 at, float margin)
{
    return max(abs(at.x - 0.5), abs(at.y - 0.5)) < 0.5 - margin;
}

// 1 in full sun. The point is lifted off its surface by a texel or so, which keeps it out of its own shadow.
float sunlit(vec3 position, vec3 normal)
{
    mat3 to_sun = transpose(mat3(sun_right.xyz, sun_up.xyz, sun));
    vec3 point = to_sun * position, lift = to_sun * normal;

    vec3 at = vec3(-1.0);
    float layer = 0.0;
    for (int i = CASCADE_COUNT - 1; i >= 0; i--) {
        vec3 here = (point + lift * (1.5 * shadow_scale[i].w + 0.05)) * shadow_scale[i].xyz + shadow_shift[i].xyz;
        if (is_in_map(here, 0.002)) {
            at = here;
            layer = float(i);
        }
    }
    const vec2 SPREAD = vec2(0.75, 0.35) / 2048.0;
    float lit = texture(cascades, vec4(at.xy + SPREAD, layer, at.z)) + texture(cascades, vec4(at.xy - SPREAD, layer, at.z)) +
                texture(cascades, vec4(at.xy + vec2(-SPREAD.y, SPREAD.x), layer, at.z)) +
                texture(cascades, vec4(at.xy + vec2(SPREAD.y, -SPREAD.x), layer, at.z));
    lit = at.x < 0.0 ? 1.0 : lit * 0.25;

    const int PROPS = CASCADE_COUNT;
    at = (point + lift * (shadow_scale[PROPS].w + 0.05)) * shadow_scale[PROPS].xyz + shadow_shift[PROPS].xyz;
    float past_props = texture(prop_shadow, at);
    return has_backdrop == 0.0 ? 1.0 : is_in_map(at, 0.0) ? lit * past_props : lit;
}

struct Lit {
    vec3 diffuse;  // to multiply by the colour
    vec3 specular; // to multiply by the reflectance
    float grazing; // how far the reflectance rises toward 1
};

Lit light(vec3 position, vec3 normal, float roughness, float openness)
{
    vec3 eye = toward_eye(position), halfway = normalize(eye + sun);
    vec3 direct = SUNLIGHT * (max(dot(normal, sun), 0.0) * sunlit(position, normal));
    // A little more light from the sun's side keeps the faces of a brick apart in the shade.
    vec3 ambient = mix(GROUNDLIGHT, SKYLIGHT, normal.z * 0.5 + 0.5) * (1.0 + 0.16 * dot(normal.xy, vec2(0.9, 0.45)));

    float alpha = roughness * roughness, along = max(dot(normal, halfway), 0.0), across = dot(eye, halfway);
    float spread = along * along * (alpha * alpha - 1.0) + 1.0;
    float highlight = alpha * alpha / (spread * spread * 4.0 * max(across * across, 0.1));
    float grazing = 1.0 - clamp(dot(normal, eye), 0.0, 1.0), squared = grazing * grazing;

    return Lit(direct * mix(openness, 1.0, 0.65) + ambient * openness,
               direct * highlight + surroundings(reflect(-eye, normal), roughness) * openness,
               squared * squared * grazing * (1.0 - roughness) * (1.0 - roughness) * openness);
}

// The share of a point's own light that is lost to the air.
float haze_at(vec3 position)
{
    float far = length(position) / haze_distance;
    return 1.0 - exp2(-far * (0.08 + far));
}

vec3 haze_color(vec3 position)
{
    return sky_color(normalize(vec3(position.xy, max(position.z, 0.0)) + 1e-6));
}

// The brightness of a glowing brick: 1, 13.8 and 47 at intensities 0, 5 and 10.
float glow_of(float intensity)
{
    return 1.0 + intensity * (0.52 + 0.408 * intensity);
}
