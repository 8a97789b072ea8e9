// Brings linear light into the display's range. Up to the knee a colour stays as it was painted. Above it, it is
// scaled as a whole, which keeps its hue, and pales only when it is far brighter than white.

layout(binding = 0) uniform sampler2D lights;
layout(binding = 14) uniform sampler2D bloom;

layout(location = 0) out vec4 color_out;

const float KNEE = 0.7;

void main()
{
    vec4 light = texelFetch(lights, ivec2(gl_FragCoord.xy), 0);
    vec3 color = clamp(light.rgb, 0.0, 6e4) / max(light.a, 1e-3); // a half float may have overflowed
#ifdef BLOOMS
    color += textureLod(bloom, gl_FragCoord.xy / pixels, 0.0).rgb * 0.028;
#endif
    color *= exposure;
    float peak = max(max(color.r, color.g), max(color.b, 1e-6)), over = max(peak - KNEE, 0.0);
    float fitted = min(peak, KNEE) + (1.0 - KNEE) * over / (over + 1.0 - KNEE);
    color = mix(color * (fitted / peak), vec3(fitted), 0.3 * over / (over + 14.0));

    // The sRGB curve to within a quarter of a level, from square roots, which are much cheaper than a power.
    vec3 root = sqrt(color), fourth = sqrt(root);
    color = mix(0.662 * root + 0.68412 * fourth - 0.32358 * sqrt(fourth) - 0.02254 * color, color * 12.92,
                lessThan(color, vec3(0.0031308)));
    float dither = (noise_at(gl_FragCoord.xy).x - 0.5) / 255.0; // hides the sky's bands
    color_out = vec4(color + dither, is_smoothed == 0.0 ? light.a : dot(color, vec3(0.3, 0.55, 0.15)));
}
