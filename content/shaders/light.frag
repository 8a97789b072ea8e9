// The light of the sun and the sky.

layout(binding = 0) uniform sampler2D ambient;

layout(location = 0) out vec4 light_out;

void main()
{
    sun = passed_sun;
    Surface surface = surface_here();
    vec3 eye = -normalize(ray_step);
#ifdef OCCLUDED
    float openness = mix(0.2, 1.0, texture(ambient, gl_FragCoord.xy / vec2(textureSize(ambient, 0) * ambient_step)).r);
#else
    const float openness = 1.0;
#endif
    Lit lit = light(surface.position, surface.normal, eye, surface.roughness, openness);
    vec3 result = diffuse_of(surface) * lit.diffuse + mix(reflectance_of(surface), vec3(1.0), lit.grazing) * lit.specular;
    if (surface.material == GLOW)
        result = surface.color * glow_of(surface.intensity);
    light_out = vec4(mix(result, haze_color(-eye), haze_at(surface.position)), 1.0);
}
