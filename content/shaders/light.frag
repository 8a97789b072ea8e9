// Lights what surface.frag and ground.frag recorded.

layout(binding = 0) uniform sampler2D ambient;
layout(binding = 3) uniform sampler2D albedos;
layout(binding = 4) uniform sampler2D normals;
layout(binding = 5) uniform sampler2D depths;

layout(location = 0) noperspective in vec3 ray_start;
layout(location = 1) noperspective in vec3 ray_step;
layout(location = 2) flat in Sun passed_sun;

layout(location = 0) out vec4 light_out;

void main()
{
    sun = passed_sun;
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 albedo = texelFetch(albedos, pixel, 0), normal = texelFetch(normals, pixel, 0);
    vec3 position = ray_start + ray_step * distance_at(texelFetch(depths, pixel, 0).r), eye = -normalize(ray_step);
    float openness = texture(ambient, gl_FragCoord.xy / vec2(textureSize(ambient, 0) * ambient_step)).r;

    int finish = int(albedo.a * 255.0 + 0.5);
    uint material = uint(finish & 7);
    bool is_metal = material == METALLIC;
    vec3 color = albedo.rgb * albedo.rgb;
    Lit lit = light(position, normalize(normal.xyz * 2.0 - 1.0), eye, mix(0.34, 0.7, normal.a), mix(0.2, 1.0, openness));

    // With only the sky to mirror, pure metal would look flat, so it keeps some diffuse light.
    vec3 reflectance = mix(is_metal ? color * 0.8 + 0.03 : vec3(0.03), vec3(1.0), lit.grazing);
    vec3 result = color * lit.diffuse * (is_metal ? 0.26 : 1.0) + reflectance * lit.specular;
    if (material == GLOW)
        result = color * glow_of(float(finish >> 3));
    light_out = vec4(mix(result, sky_color(-eye), haze_at(position)), 1.0);
}
