// The light that lit surfaces on the screen throw on each other. It is gathered at a quarter of the size, in a pattern
// that ambient_blur.frag averages away, and then added.

layout(binding = 0) uniform sampler2D source;

layout(location = 0) out vec4 light_out;

const int STEP = 4, TAPS = 10;
const float REACH = 110.0; // units

void main()
{
#ifdef ADDS
    sun = passed_sun;
    Surface surface = surface_here();
    vec3 gathered = texture(source, gl_FragCoord.xy / vec2(textureSize(source, 0) * STEP)).rgb;
    light_out = vec4(diffuse_of(surface) * gathered * (1.0 - haze_at(surface.position)), 0.0);
#else
    ivec2 cell = ivec2(gl_FragCoord.xy), last = ivec2(pixels) - 1, pixel = min(cell * STEP + STEP / 2, last);
    vec3 position = position_at(pixel), normal = texelFetch(normals, pixel, 0).xyz * 2.0 - 1.0, sum = vec3(0.0);
    float radius = min(REACH / pixel_size_at(position), pixels.y * 0.2);
    float phase = (float((cell.x % 3 + cell.y % 3 * 3) * 4 % 9) + 0.5) / 9.0;
    vec2 direction = vec2(cos(phase * 25.13), sin(phase * 25.13));
    for (int tap = 0; tap < TAPS; tap++) {
        ivec2 other = clamp(pixel + ivec2(direction * (2.0 + radius * (float(tap) + phase) / float(TAPS))), ivec2(0), last);
        vec3 offset = position_at(other) - position, toward = offset / (length(offset) + 1e-3);
        float facing = clamp(0.3 - 2.0 * dot(texelFetch(normals, other, 0).xyz * 2.0 - 1.0, toward), 0.0, 1.0);
        sum += min(texelFetch(source, other, 0).rgb, 4.0) * max(dot(normal, toward) - 0.15, 0.0) * facing *
               clamp(2.0 - length(offset) / REACH, 0.0, 1.0);
        direction = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * direction;
    }
    light_out = vec4(sum * (1.1 / float(TAPS)), min(dot(position, forward), 6e4));
#endif
}
