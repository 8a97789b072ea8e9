// Reads packed quads: src/render/quad.h has their layout, and models.h that of the model table.

layout(binding = 1) uniform usamplerBuffer quads;
layout(binding = 2) uniform usamplerBuffer corners;

vec3 place_of(uvec4 quad)
{
    return vec3(ivec3(quad.x & 0xffffu, quad.x >> 16, quad.y & 0xffffu));
}

uint style_of(uvec4 quad)
{
    return quad.z >> 16;
}

vec2 box_size_of(uvec4 quad)
{
    return vec2(ivec2(quad.y >> 16, quad.z & 0xffffu));
}

// The first of that corner's two texels.
int model_texel_of(uvec4 quad, int corner)
{
    return (int(quad.y >> 16 | (quad.z & 0xffu) << 16) * 4 + corner) * 2;
}

vec3 direction_of(uint side)
{
    return vec3(equal(uvec3(side >> 1), uvec3(0, 1, 2))) * ((side & 1u) == 0u ? 1.0 : -1.0);
}

// Columns: where the brick's own axes point. world/orientation.c has the same as a table.
mat3 turn_of(uint orientation)
{
    vec3 z = direction_of(orientation >> 2);
    vec3 x = orientation < 16u ? vec3(0, 0, 1) : vec3(z.z, 0, 0);
    x = (orientation & 1u) == 0u ? x : cross(z, x);
    x = (orientation & 2u) == 0u ? x : -x;
    return mat3(x, cross(z, x), z);
}
