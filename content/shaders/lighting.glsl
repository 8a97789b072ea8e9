// The sun, the sky, and how a surface answers them. All in linear light, where sunlit white is about 1.

layout(binding = 6) uniform sampler2DArrayShadow shadow_maps; // the cascades, then the props' map

Sun sun; // main() sets it first

// Of the air along the horizon.
vec3 haze_color(vec3 direction)
{
    float toward = 0.5 + 0.5 * dot(direction.xy, vec2(sun.haze_toward.w, sun.haze_away.w));
    toward *= toward;
    return mix(sun.haze_away.rgb, sun.haze_toward.rgb, toward * toward);
}

// What a surface mirrors: a pale sky over the ground, blurred the more matt it is. Light and dark quarters stand in
// for scenery, since it is contrast that makes metal look like metal.
vec3 surroundings(vec3 direction, float roughness)
{
    vec3 sky = mix(vec3(sun.haze_away.g * 1.2), sun.skylight.rgb * 1.3, direction.z);
    vec3 ground = sun.groundlight.rgb * (0.9 - 1.6 * direction.z);
    float scenery = 1.0 + direction.x * direction.y * (1.3 - roughness);
    return mix(ground, sky, clamp(direction.z / (roughness + 0.02) + 0.6, 0.0, 1.0)) * scenery;
}

bool is_in_map(vec3 point, vec4 place)
{
    return max(abs(point.x + place.x), abs(point.y + place.y)) < place.w * 0.995;
}

// From 0 to 1 on each axis. The point is lifted off its surface by a texel or so, which keeps it out of its own
// shadow. One that the map does not hold gets a depth that nothing shadows.
vec3 place_in_map(vec3 point, vec3 lift, vec4 place, float map_pixels)
{
    const float DEPTH_RANGE = 131072.0;
    vec3 lifted = point + place.xyz + lift * (place.w * (3.0 / map_pixels) + 0.1);
    return is_in_map(point, place) ? lifted * vec3(vec2(0.5 / place.w), 0.5 / DEPTH_RANGE) + 0.5 : vec3(0.5, 0.5, 1.0);
}

// 1 in full sun.
float sunlit(vec3 position, vec3 normal)
{
    vec3 point = position * sun.axes, lift = normal * sun.axes;
    vec4 place = sun.places[0];
    float layer = 0.0;
    for (int i = CASCADE_COUNT - 1; i >= 0; i--) {
        bool is_held = is_in_map(point, sun.places[i]);
        place = is_held ? sun.places[i] : place;
        layer = is_held ? float(i) : layer;
    }
    vec4 in_cascade = vec4(place_in_map(point, lift, place, 2048.0), layer);
    vec4 in_props = vec4(place_in_map(point, lift, sun.places[CASCADE_COUNT], 512.0) * vec3(0.25, 0.25, 1.0), CASCADE_COUNT);

    // A software rasteriser never skips a branch, but it does leave a loop. Testing at the end spares it an idle round.
    vec2 spread = cascade_taps > 1 ? vec2(0.7, 0.35) / 2048.0 : vec2(0.0);
    float lit = 0.0;
    int tap = 0;
    do {
        bool is_props = tap == cascade_taps;
        vec4 at = is_props ? in_props : in_cascade + vec4(spread, 0, 0);
        float passed = texture(shadow_maps, at.xywz);
        lit = is_props ? lit * passed : lit + passed;
        spread = tap == 1 ? vec2(-spread.y, spread.x) : -spread;
    } while (++tap < shadow_taps);
    return cascade_taps == 0 ? 1.0 : lit / float(cascade_taps);
}

float highlight_of(vec3 normal, vec3 eye, vec3 toward_light, float roughness)
{
    vec3 halfway = normalize(eye + toward_light);
    float alpha = roughness * roughness, along = max(dot(normal, halfway), 0.0), across = dot(eye, halfway);
    float spread = along * along * (alpha * alpha - 1.0) + 1.0;
    return alpha * alpha / (spread * spread * 4.0 * max(across * across, 0.1));
}

struct Lit {
    vec3 diffuse;  // to multiply by the colour
    vec3 specular; // to multiply by the reflectance
    float grazing; // how far the reflectance rises toward 1
};

Lit light(vec3 position, vec3 normal, vec3 eye, float roughness, float openness)
{
    vec3 direct = sun.direct.rgb * (max(dot(normal, sun.axes[2]), 0.0) * sunlit(position, normal));
    // A little more light from the sun's side keeps the faces of a brick apart in the shade.
    vec3 ambient = mix(sun.groundlight.rgb, sun.skylight.rgb, normal.z * 0.5 + 0.5) * (1.0 + 0.16 * dot(normal.xy, vec2(0.9, 0.45)));

    float highlight = highlight_of(normal, eye, sun.axes[2], roughness);
    float grazing = 1.0 - clamp(dot(normal, eye), 0.0, 1.0), squared = grazing * grazing;

    return Lit(direct * mix(openness, 1.0, 0.65) + ambient * openness,
               direct * highlight + surroundings(reflect(-eye, normal), roughness) * openness,
               squared * squared * grazing * (1.0 - roughness) * (1.0 - roughness) * openness);
}

// The share of a point's own light that is lost to the air. Fog lies low. src/render/sky.c has the same.
float haze_at(vec3 position)
{
    float way = length(position), far = way / sun.skylight.w;
    float fog = way * sun.direct.w / ((1.0 + abs(sun.groundlight.w) / 2500.0) * (1.0 + abs(sun.groundlight.w + position.z) / 2500.0));
    float thinned = 1.0 / (1.0 + far * (0.03 + 0.4 * far) + fog * (0.5 + 0.25 * fog));
    return 1.0 - thinned * thinned;
}

// The brightness of a glowing brick: 1, 13.8 and 47 at intensities 0, 5 and 10.
float glow_of(float intensity)
{
    return 1.0 + intensity * (0.52 + 0.408 * intensity);
}
