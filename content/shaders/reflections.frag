// Metal and wet ground mirror what is on the screen, in place of the plain surroundings that light.frag gave them.

layout(location = 0) out vec4 light_out;

void main()
{
    sun = passed_sun;
    Surface surface = surface_here();
    vec3 eye = -normalize(ray_step), direction = reflect(-eye, surface.normal);
    float wet = weather.x > 0.0 && surface.normal.z > 0.95 ? min(weather.x * 2.0, 1.0) * is_exposed(surface.position + vec3(0, 0, 4)) : 0.0;
    float grazing = pow(1.0 - clamp(dot(surface.normal, eye), 0.0, 1.0), 5.0) * (1.0 - surface.roughness) * (1.0 - surface.roughness);
    float share = surface.material == METALLIC ? 0.7 : surface.material == GLOW ? 0.0 : wet;
    vec4 found = mirrored(surface.position + surface.normal * pixel_size_at(surface.position), direction, share > 0.0);
    vec3 own = texelFetch(lit_picture, ivec2(gl_FragCoord.xy), 0).rgb;
    vec3 change = (found.rgb - surroundings(direction, surface.roughness)) * mix(reflectance_of(surface) + 0.04 * wet, vec3(1.0), grazing);
    light_out = vec4(max(change * found.a * share * (1.0 - haze_at(surface.position)), -mix(0.75, 0.3, wet) * own), 0.0);
}
