// What every shader shares. src/render/bindings.h is the other side of it.
// Positions are relative to the eye, along the world's axes.

const int CASCADE_COUNT = 4;

struct Sun {
    mat3 axes; // across its light both ways, and toward it
    vec4 places[CASCADE_COUNT + 1];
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
    float haze_distance;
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
