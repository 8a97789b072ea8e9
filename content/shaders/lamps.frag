// Adds the lamps' light.

layout(early_fragment_tests) in;
layout(location = 0) out vec4 light_out;

void main()
{
    if (texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r == 0.0)
        discard;
    sun = passed_sun;
    Surface surface = surface_here();
    Lit lit = Lit(vec3(0.0), vec3(0.0), 0.0);
    add_lamps(lit, surface.position, surface.normal, -normalize(ray_step), surface.roughness);
    light_out = vec4((diffuse_of(surface) * lit.diffuse + reflectance_of(surface) * lit.specular) * (1.0 - haze_at(surface.position)), 0.0);
}
