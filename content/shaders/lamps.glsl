// Point and spot lights, from the list of the cell of the view that a point is in.

layout(binding = 11) uniform samplerBuffer lamps;
layout(binding = 13) uniform sampler2DShadow lamp_shadows;

// A row of the atlas has the six faces of one lamp's cube.
float lamp_reaches(vec3 from_lamp, float row, float near)
{
    vec3 size = abs(from_lamp);
    float axis = size.x >= size.y && size.x >= size.z ? 0.0 : size.y >= size.z ? 1.0 : 2.0;
    vec3 turned = axis == 0.0 ? from_lamp.yzx : axis == 1.0 ? from_lamp.zxy : from_lamp;
    float ahead = abs(turned.z);
    vec2 at = vec2(turned.x * sign(turned.z), turned.y) / (ahead * 1.02) * 0.5 + 0.5;
    at = (at + vec2(axis * 2.0 + float(turned.z < 0.0), row)) * 256.0 / vec2(textureSize(lamp_shadows, 0));
    return textureLod(lamp_shadows, vec3(at, near / ahead), 0.0);
}

void add_lamps(inout Lit lit, vec3 position, vec3 normal, vec3 eye, float roughness)
{
    float slice = is_parallel > 0.0 ? 0.0 : 2.0 * log2(max(dot(position, forward), 32.0) / 32.0);
    ivec3 cell = min(ivec3(gl_FragCoord.xy / pixels * vec2(LAMP_CELLS.xy), slice), LAMP_CELLS - 1);
    for (ivec2 list = lamps_of(cell); list.x < list.y; list.x++) {
        int texel = int(texelFetch(lamp_lists, list.x).r) * 4;
        vec4 place = texelFetch(lamps, texel), color = texelFetch(lamps, texel + 1), cone = texelFetch(lamps, texel + 2);
        vec3 way = place.xyz - position;
        float squared = dot(way, way) + 1e-4, window = max(1.0 - squared * abs(place.w), 0.0);
        vec3 toward = way * inversesqrt(squared);
        float beam = clamp(cone.w - dot(toward, cone.xyz), 0.0, 1.0);
        bool is_merged = place.w < 0.0; // it stands for many, and so comes from all sides
        float share = window * window * beam * beam / (squared + color.w) * (is_merged ? 0.25 : max(dot(normal, toward), 0.0));
#ifdef LAMP_SHADOWS
        vec2 shadow = texelFetch(lamps, texel + 3).xy;
        share *= shadow.x < 0.0 ? 1.0 : lamp_reaches(normal * (0.3 + 0.014 * sqrt(squared)) - way, shadow.x, shadow.y);
#endif
        lit.diffuse += color.rgb * share;
        lit.specular += color.rgb * (is_merged ? 0.0 : share * highlight_of(normal, eye, toward, roughness));
    }
}
