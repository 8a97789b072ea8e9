// Clouds with depth. Rays are marched through their layer at a fraction of the size, whatever is in the way. The result
// is then laid over the picture, for as much of each ray's way through the layer as lies before a surface.

layout(binding = 0) uniform sampler2D marched;
layout(binding = 9) uniform sampler3D billows;

layout(location = 0, index = 0) out vec4 added;
#ifdef LAYS
layout(location = 0, index = 1) out vec4 passed;
#endif

const int STEPS = 40;
const float FARTHEST = 150000.0, LONGEST = 70000.0, OPACITY = 0.0016; // the last for each unit

vec2 way_through_layer(vec3 direction)
{
    vec2 ends = (vec2(CLOUD_BASE, CLOUD_TOP) - eye_height) / (abs(direction.z) < 1e-4 ? 1e-4 : direction.z);
    float from = max(min(ends.x, ends.y), 0.0);
    return vec2(from, min(min(max(ends.x, ends.y), from + LONGEST), FARTHEST));
}

float density_at(vec3 position)
{
    float height = (position.z + eye_height - CLOUD_BASE) / (CLOUD_TOP - CLOUD_BASE);
    float billow = textureLod(billows, (position + vec3(cloud_layer.xy, eye_height)) * (12.0 / CLOUD_PERIOD), 0.0).r - 0.5;
    float shape = min(cloud_shape(position.xy), 0.34) - 0.32 * height * height + 0.34 * billow * (0.6 + height);
    return clamp(min(shape, height + 0.3 * billow - 0.06) * 14.0, 0.0, 1.0) * clamp(8.0 - 8.0 * height, 0.0, 1.0);
}

void main()
{
    sun = passed_sun;
    vec3 direction = normalize(ray_step);
    vec2 way = way_through_layer(direction);
#ifdef LAYS
    vec2 at = gl_FragCoord.xy / pixels, texel = 0.8 / vec2(textureSize(marched, 0));
    vec4 cloud = 0.25 * (texture(marched, at + texel * vec2(1, 0.4)) + texture(marched, at - texel * vec2(1, 0.4)) +
                         texture(marched, at + texel * vec2(-0.4, 1)) + texture(marched, at - texel * vec2(-0.4, 1)));
    float surface = distance_at(texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r) * length(ray_step);
    float share = way.y > way.x ? clamp((surface - way.x) / min(way.y - way.x, 4000.0), 0.0, 1.0) : 0.0;
    added = vec4(cloud.rgb * share, 0.0);
    passed = vec4(1.0 - cloud.a * share);
#else
    float lining = 0.5 + 0.9 * pow(max(dot(direction, sun.axes[2]), 0.0), 12.0), clear = 1.0;
    float offset = fract(52.9829 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584))) + jitter.x * pixels.x);
    vec3 color = vec3(0.0);
    for (int i = 0; i < STEPS && way.y > way.x && clear > 0.01; i++) {
        // From inside the layer, near steps are the shorter.
        vec2 along = (vec2(offset, offset + 1.0) + float(i)) / float(STEPS);
        along = mix(along * along, along, clamp(way.x / 20000.0, 0.0, 1.0)) * (way.y - way.x);
        vec3 position = direction * (way.x + along.x);
        float met = 1.0 - exp(-density_at(position) * OPACITY * (along.y - along.x));
        float height = (position.z + eye_height - CLOUD_BASE) / (CLOUD_TOP - CLOUD_BASE);
        float shade = 0.7 * density_at(position + sun.axes[2] * 600.0) + 1.5 * density_at(position + sun.axes[2] * 2200.0);
        vec3 lit = sun.skylight.rgb * (1.1 + 0.5 * height) * (1.0 - 0.5 * cloud_layer.w * smoothstep(0.15, 0.7, cloud_shape(position.xy))) +
                   cloud_light.rgb * lining * exp(-shade) * (1.0 - 0.95 * cloud_layer.w * (1.0 - smoothstep(0.3, 0.7, height)));
        lit = mix(lit, direction.z > 0.0 ? sky_color(direction) : haze_color(direction), smoothstep(0.1 * FARTHEST, FARTHEST, way.x + along.x));
        color += lit * met * clear;
        clear *= 1.0 - met;
    }
    float cover = min((1.0 - clear) / 0.99, 1.0);
    added = vec4(mix(color, haze_color(direction) * cover, eye_height < CLOUD_BASE ? sky_veil(direction) : 0.0), cover);
#endif
}
