// The sky, with the sun, the moon and the stars, and perhaps a flat layer of cloud.

layout(location = 0) out vec4 light_out;

vec3 stars(vec3 direction)
{
    vec2 at = direction.xy / (1.0 + abs(direction.z)) * 75.0, cell = floor(at);
    vec2 kind = noise_at(cell + 977.0), off = at - cell - 0.25 - 0.5 * noise_at(cell);
    float size = clamp(pixel_size * 34.0, 0.03, 0.12), brightness = pow(kind.x, 28.0) + 0.05 * step(0.7, kind.x);
    return mix(vec3(1.0, 0.8, 0.65), vec3(0.7, 0.85, 1.0), kind.y) * brightness * exp(-dot(off, off) / (size * size)) * 0.003 / (size * size);
}

// Its light, and how much of what is behind it it hides.
vec4 moon(vec3 direction)
{
    vec3 across = normalize(cross(moon_disc.xyz, vec3(0.01, 0, 1)));
    vec2 at = vec2(dot(direction, across), dot(direction, cross(across, moon_disc.xyz))) / 0.032;
    float inside = 1.0 - dot(at, at), cover = smoothstep(0.0, 0.1, inside) * step(0.0, dot(direction, moon_disc.xyz));
    float lit = smoothstep(-0.05, 0.2, at.x * sin(moon_disc.w) + sqrt(max(inside, 0.0)) * cos(moon_disc.w));
    float seas = smoothstep(0.35, 0.6, textureLod(cloud_pattern, at * 0.14, 0.0).r);
    return vec4(vec3(0.5, 0.5, 0.47) * lit * (0.5 + 0.5 * seas), 1.0) * cover;
}

void main()
{
    sun = passed_sun;
    vec3 direction = normalize(ray_step), color = air_color(direction);
#ifdef NIGHT
    vec4 disc = moon(direction);
    color += (disc.rgb * min(cloud_light.w * 4.0, 1.0) + stars(direction) * cloud_light.w * (1.0 - disc.a)) * (1.0 - cloud_layer.w);
#endif
    color += cloud_light.rgb * sun_disc.w * smoothstep(0.99975, 0.99985, dot(direction, sun_disc.xyz));
#ifdef FLAT_CLOUDS
    vec2 at = direction.xy / (max(direction.z, 0.0) + 0.16) * 26000.0;
    float shape = cloud_shape(at), shaded = cloud_shape(at + sun.axes[2].xy * 2600.0);
    vec3 cloud = sun.skylight.rgb * 1.25 + cloud_light.rgb * (0.46 - 0.34 * smoothstep(-0.05, 0.2, shaded)) * (1.0 - 0.9 * cloud_layer.w);
    cloud *= 1.0 - cloud_layer.w * 0.5 * smoothstep(0.15, 0.7, shape);
    color = mix(color, cloud, smoothstep(0.0, 0.13, shape) * smoothstep(0.02, 0.2, direction.z));
#endif
    light_out = vec4(mix(color, haze_color(direction), sky_veil(direction)), 1.0) * has_backdrop;
}
