// The sky, with the sun's disc and a layer of fair-weather cloud.

layout(location = 1) noperspective in vec3 ray_step;

layout(location = 0) out vec4 light_out;

float smooth_noise(vec2 at)
{
    vec2 cell = floor(at), t = smoothstep(0.0, 1.0, at - cell);
    return mix(mix(noise_at(cell).x, noise_at(cell + vec2(1, 0)).x, t.x),
               mix(noise_at(cell + vec2(0, 1)).x, noise_at(cell + vec2(1, 1)).x, t.x), t.y);
}

void main()
{
    sun = scene_sun;
    vec3 direction = normalize(ray_step);
    vec3 color = sky_color(direction) + SUNLIGHT * (30.0 * smoothstep(0.99975, 0.99985, dot(direction, sun.axes[2])));

    const mat2 NEXT_OCTAVE = mat2(1.7, 1.3, -1.3, 1.7);
    vec2 at = direction.xy / (max(direction.z, 0.0) + 0.22) * 1.9;
    float density = 0.0;
    for (float weight = 0.53; weight > 0.05; weight *= 0.5) {
        density += smooth_noise(at) * weight;
        at = NEXT_OCTAVE * at + 7.0;
    }
    float cloud = smoothstep(0.55, 0.74, density) * smoothstep(0.02, 0.2, direction.z);
    color = mix(color, mix(vec3(1.1, 1.08, 1.05), vec3(0.8, 0.85, 0.93), smoothstep(0.68, 0.9, density)), cloud * 0.9);
    light_out = vec4(color, 1.0) * has_backdrop;
}
