// For passes over the whole screen: what surface.frag and ground.frag recorded.

layout(binding = 3) uniform sampler2D albedos;
layout(binding = 4) uniform sampler2D normals;
layout(binding = 5) uniform sampler2D depths;

layout(location = 0) noperspective in vec3 ray_start;
layout(location = 1) noperspective in vec3 ray_step;
layout(location = 2) flat in Sun passed_sun;

struct Surface {
    vec3 position, normal, color;
    float roughness, intensity;
    uint material;
};

Surface surface_here()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 albedo = texelFetch(albedos, pixel, 0), normal = texelFetch(normals, pixel, 0);
    int finish = int(albedo.a * 255.0 + 0.5);
    return Surface(ray_start + ray_step * distance_at(texelFetch(depths, pixel, 0).r), normalize(normal.xyz * 2.0 - 1.0),
                   albedo.rgb * albedo.rgb, mix(0.34, 0.7, normal.a), float(finish >> 3), uint(finish & 7));
}

// With only the sky to mirror, pure metal would look flat, so it keeps some diffuse light.
vec3 diffuse_of(Surface surface)
{
    return surface.color * (surface.material == METALLIC ? 0.26 : surface.material == GLOW ? 0.0 : 1.0);
}

vec3 reflectance_of(Surface surface)
{
    return surface.material == METALLIC ? surface.color * 0.8 + 0.03 : vec3(0.03);
}

vec3 position_at(ivec2 pixel)
{
    vec2 at = (vec2(pixel) + 0.5 - pixels * 0.5 * (1.0 + jitter)) * pixel_size;
    float ahead = distance_at(texelFetch(depths, pixel, 0).r);
    return forward * ahead + (right * at.x + up * at.y) * mix(ahead, 1.0, is_parallel);
}
