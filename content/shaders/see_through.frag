// Glass, translucent plastic, holograms and previews.

layout(location = 0) in vec4 position_and_u;
layout(location = 1) in vec4 normal_and_v;
layout(location = 2) in vec4 edges;
layout(location = 3) flat in vec4 color_and_finish;

void main()
{
    sun = scene_sun;
    int finish = int(color_and_finish.a);
    uint material = uint(finish & 7);
    float intensity = float(finish >> 3 & 15);
    vec3 position = position_and_u.xyz, color = color_and_finish.rgb;
    Spot spot = spot_at(position, normalize(normal_and_v.xyz));
    Relief relief = brick_relief(spot, vec2(position_and_u.w, normal_and_v.w), edges, uint(finish >> 7 & 3));
    vec3 normal = bend(spot, relief.slope);
    float roughness = mix(material == GLASS ? 0.15 : 0.34, 0.6, relief.matt);
    Lit lit = light(position, normal, spot.eye, roughness, 1.0);
#ifdef LAMPLIT
    add_lamps(lit, position, normal, spot.eye, roughness);
#endif
    float reflectance = mix(0.04, 1.0, lit.grazing);
    vec3 plastic = color * relief.shade * lit.diffuse;

    vec3 own, through;
    if (material == GLASS) {
        float tint = 0.91 - intensity * (0.065 + 0.001 * intensity);
        own = plastic * (0.07 + 0.3 * relief.matt); // its edges catch the light
        through = mix(vec3(1.0), color * relief.shade, tint) * (1.0 - reflectance);
    } else if (material == HOLOGRAM) {
        float lines = sin((position.z + eye_height) * 4.0) * clamp(1.0 - pixel_size_at(position) * 1.5, 0.0, 1.0);
        float rim = 1.0 - abs(dot(normal, spot.eye));
        own = color * (0.25 + 0.1 * intensity) * (0.8 + 0.25 * lines + 0.7 * rim * rim);
        through = vec3(0.5);
    } else {
        float opacity = material == GHOST ? 0.62 : 0.9 - 0.08 * intensity;
        own = (material == GHOST ? plastic * 0.8 + (color * 0.3 + 0.02) / exposure : plastic) * opacity;
        through = vec3(1.0 - opacity);
    }
    own += lit.specular * reflectance;

    // An icon has nothing behind it to tint, so the tint becomes the surface's own colour.
    add_layer(position, own + color * lit.diffuse * 0.3 * (1.0 - has_backdrop), through, mix(0.7, 1.0, has_backdrop));
}
