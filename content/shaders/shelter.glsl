// Whether rain and snow reach a point, by a map of the world from above.

layout(binding = 10) uniform sampler2DShadow shelter_map;

float is_exposed(vec3 position)
{
    vec3 at = (position + shelter_place.xyz) * vec3(0.5 / shelter_place.w, -0.5 / shelter_place.w, 0.5 / 65536.0);
    return max(abs(at.x), abs(at.y)) < 0.499 ? textureLod(shelter_map, at + 0.5, 0.0) : 1.0;
}
