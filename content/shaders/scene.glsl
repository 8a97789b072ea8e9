// What every shader shares. src/render/bindings.h is the other side of it.
// Positions are relative to the eye, along the world's axes.

const int CASCADE_COUNT = 4;

struct Sun {
    mat3 axes; // across its light both ways, and toward it
    vec4 places[CASCADE_COUNT + 1];
    vec4 direct;      // its light, or by night the moon's; then the fog's thickness, for each unit
    vec4 skylight;    // then the distance over which haze shows
    vec4 groundlight; // then the eye's height
    vec4 haze_toward, haze_away; // with the sun's bearing in their fourth parts
};

layout(std140, binding = 0) uniform Scene {
    vec3 right;
    float depth_range;
    vec3 up;
    float near_distance;
    vec3 forward;
    float is_parallel;
    vec2 ground_shift;
    float eye_height;
    float pixel_size;
    vec2 pixels;
    float has_backdrop;
    float is_smoothed;
    int ambient_taps;
    int ambient_step; // pixels across each texel of the ambient pictures
    int cascade_taps;
    int shadow_taps; // one more, if props cast any
    vec2 jitter;   // of the whole picture, from -1 to 1 across it
    float seconds; // for what is animated
    float exposure;
    vec4 ground_color; // then whether it has studs
    vec4 water_color;  // then its level, above the eye
    vec4 weather;      // rain, snow, and the wind's velocity
    vec4 shelter_place;  // as for a shadow map
    vec4 sun_disc;     // its direction, and how bright it is
    vec4 moon_disc;    // its direction, and its phase in radians
    vec4 cloud_light;  // then the stars' brightness
    vec4 cloud_layer;  // where the eye is in their pattern, the level above which that is cloud, and how dark they are
    Sun scene_sun;
};

const uint PLASTIC = 0u, GLASS = 1u, TRANSLUCENT = 2u, GLOW = 3u, METALLIC = 4u, HOLOGRAM = 5u, GHOST = 6u;
const uint SMOOTH = 0u, STUDS = 1u, UNDERSIDE = 2u, GRAIN = 3u;

vec3 rotate(vec4 quaternion, vec3 v)
{
    vec3 twice = 2.0 * cross(quaternion.xyz, v);
    return v + quaternion.w * twice + cross(quaternion.xyz, twice);
}

// How far ahead a point of this depth is.
float distance_at(float depth)
{
    return depth_range > 0.0 ? depth_range * (1.0 - 2.0 * depth) : near_distance / max(depth, 1e-9);
}

vec3 toward_eye(vec3 position)
{
    return -normalize(mix(position, forward, is_parallel));
}

// The size of a pixel there, in units.
float pixel_size_at(vec3 position)
{
    return pixel_size * mix(dot(position, forward), 1.0, is_parallel);
}

// From 0 to 1, with no visible pattern.
vec2 noise_at(vec2 cell)
{
    uvec2 bits = uvec2(ivec2(cell)) * uvec2(0x9e3779b1u, 0x85ebca77u);
    uint mixed = bits.x ^ bits.y;
    mixed = (mixed ^ mixed >> 15) * 0x2c1b3c6du;
    mixed = (mixed ^ mixed >> 13) * 0x297a2d39u;
    return vec2(ivec2(mixed >> 16, (mixed >> 4) & 0xffffu)) / 65535.0;
}
