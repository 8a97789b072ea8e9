// Particles have no state: each one's place follows from its number and the time.

layout(location = 0) uniform mat4 projection;

layout(location = 0) out vec3 position;
layout(location = 1) out vec2 corner;
layout(location = 2) flat out vec4 color; // and its opacity

struct Particle {
    vec3 centre, streak; // the second draws it out
    float radius;
    vec4 color;
};

#ifdef FALLING
layout(location = 1) uniform int raindrops; // snowflakes follow those

// They fill a box that repeats through the world, of which the eye is always in the middle.
Particle particle_of(int number)
{
    const float BOX = 640.0;
    bool is_rain = number < raindrops;
    vec4 dice = vec4(noise_at(vec2(number, 1)), noise_at(vec2(number, 2)));
    vec3 velocity = vec3(weather.zw, is_rain ? -750.0 : -45.0) * (0.8 + 0.4 * dice.w);
    vec3 at = dice.xyz * BOX + velocity * seconds - vec3(ground_shift, eye_height);
    at.xy += is_rain ? vec2(0.0) : 7.0 * sin(seconds * (1.0 + dice.yx) + dice.zw * 40.0);
    at = mod(at + BOX / 2.0, BOX) - BOX / 2.0;
    float shown = is_exposed(at) * step(water_color.w, at.z) * (1.0 - smoothstep(BOX / 3.0, BOX / 2.0, length(at))) * smoothstep(12.0, 40.0, length(at));
    vec3 light = scene_sun.skylight.rgb * 1.6 + scene_sun.direct.rgb * 0.4;
    return Particle(at, is_rain ? velocity * 0.014 : vec3(0.0), shown > 0.0 ? (is_rain ? 0.22 : 0.9) : 0.0,
                    vec4(light * (is_rain ? 1.5 : 1.4), (is_rain ? 0.28 : 1.0) * shown));
}
#else
// A Source of src/render/particles.c.
layout(location = 0) in vec4 origin_and_scale;
layout(location = 1) in vec4 thrust_and_age; // an age below zero: it goes on for ever
layout(location = 2) in vec4 count_life_spread_lift;
layout(location = 3) in vec4 radii_streak_seed;
layout(location = 4) in vec4 young_and_opacity;
layout(location = 5) in vec4 old_and_lit;

Particle particle_of(int number)
{
    float scale = origin_and_scale.w, life = count_life_spread_lift.y, seed = radii_streak_seed.w;
    float cycles = thrust_and_age.w < 0.0 ? seconds / life + float(number) / count_life_spread_lift.x + seed * 0.618 : 0.0;
    vec2 key = vec2(float(number) + 64.0 * mod(floor(cycles), 256.0), seed);
    vec4 dice = vec4(noise_at(key), noise_at(key + 3e4));
    float aged = (thrust_and_age.w < 0.0 ? fract(cycles) : thrust_and_age.w / life) / (0.7 + 0.3 * dice.w), time = aged * life;
    vec3 scatter = vec3(cos(dice.x * 6.283), sin(dice.x * 6.283), dice.y * 2.0 - 1.0) * sqrt(dice.z);
    vec3 velocity = thrust_and_age.xyz * (0.5 + 0.5 * dice.y) + scatter * count_life_spread_lift.z;
    vec3 pull = vec3(weather.zw * (count_life_spread_lift.w > 0.0 ? 0.12 : 0.0), count_life_spread_lift.w);
    vec3 light = mix(vec3(1.0), scene_sun.skylight.rgb + 0.5 * scene_sun.direct.rgb, old_and_lit.w) * (0.85 + 0.3 * dice.z);
    return Particle(origin_and_scale.xyz + ((velocity + 0.5 * pull * time) * time + 2.0 * scatter) * scale,
                    (velocity + pull * time) * radii_streak_seed.z * scale,
                    aged < 1.0 && float(number) < count_life_spread_lift.x ? mix(radii_streak_seed.x, radii_streak_seed.y, aged) * scale : 0.0,
                    vec4(mix(young_and_opacity.rgb, old_and_lit.rgb, sqrt(aged)) * light,
                         young_and_opacity.a * min(aged * 12.0 + 0.2, 1.0) * (1.0 - aged * aged)));
}
#endif

void main()
{
    Particle particle = particle_of(gl_VertexID / 6);
    corner = vec2(0x16 >> gl_VertexID % 6 & 1, 0x34 >> gl_VertexID % 6 & 1) * 2.0 - 1.0;
    // One that is thinner than a pixel is drawn wider and fainter, or it would flicker.
    float radius = particle.radius > 0.0 ? max(particle.radius, 0.9 * abs(pixel_size_at(particle.centre))) : 0.0;
    vec3 eye = toward_eye(particle.centre), across = normalize(cross(particle.streak + up * 1e-3, eye));
    vec3 along = cross(eye, across);
    position = particle.centre + across * corner.x * radius + along * corner.y * (radius + (radius > 0.0 ? dot(particle.streak, along) : 0.0));
    color = vec4(particle.color.rgb, particle.color.a * particle.radius / max(radius, 1e-6));
    gl_Position = projection * vec4(position, 1.0);
}
