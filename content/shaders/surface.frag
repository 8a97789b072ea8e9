// Records an opaque brick's surface, for light.frag.

layout(location = 0) in vec4 position_and_u;
layout(location = 1) in vec4 normal_and_v;
layout(location = 2) in vec4 edges;
layout(location = 3) flat in vec4 color_and_finish;
#ifdef FADES
layout(location = 4) flat in float fade; // that share of the pixels; below zero, all but those
#endif

layout(location = 0) out vec4 albedo_out; // the root of the colour; then material and intensity
layout(location = 1) out vec4 normal_out; // then how matt it is

#ifdef PART
layout(binding = 15) uniform sampler2DArray skins; // as in src/render/skins.h

Relief skin_relief(vec2 pattern, int skin, inout vec3 color)
{
    vec4 look = texture(skins, vec3(pattern, 2 * skin - 2)), relief = texture(skins, vec3(pattern, 2 * skin - 1));
    vec2 du = vec2(dFdx(pattern.x), dFdy(pattern.x)), dv = vec2(dFdx(pattern.y), dFdy(pattern.y));
    const float PERIOD = 80.0, MOST_SHADE = 1.5;
    vec2 slopes = (relief.xy * 4.0 - 2.0) * PERIOD;
    if (skin == 0)
        return Relief(vec2(0.0), 1.0, 0.0);
    color = min(mix(vec3(1.0), color, look.a) * look.rgb * look.rgb * MOST_SHADE, 1.0);
    return Relief(slopes.x * du + slopes.y * dv, 1.0, relief.z);
}
#endif

void main()
{
    int finish = int(color_and_finish.a);
    Spot spot = spot_at(position_and_u.xyz, normalize(normal_and_v.xyz));
    vec3 color = color_and_finish.rgb;
#ifdef PART
    Relief relief = skin_relief(vec2(position_and_u.w, normal_and_v.w), finish >> 9, color);
#else
    Relief relief = brick_relief(spot, vec2(position_and_u.w, normal_and_v.w), edges, uint(finish >> 7));
#endif
    albedo_out = vec4(sqrt(color * relief.shade), float(finish & 127) / 255.0);
    normal_out = vec4(bend(spot, relief.slope) * 0.5 + 0.5, relief.matt);
#ifdef FADES
    float turn = fract(52.9829 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584))) + jitter.x * pixels.x);
    if ((turn < abs(fade)) != (fade > 0.0))
        discard;
#endif
}
