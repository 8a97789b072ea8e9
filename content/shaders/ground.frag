// The ground: baseplates of 32 by 32 studs.

layout(location = 0) in vec3 position;

layout(location = 0) out vec4 albedo_out;
layout(location = 1) out vec4 normal_out;

const float PLATE = 320.0;

void main()
{
    vec2 pattern = position.xy + ground_shift;
#ifdef FAR
    vec3 normal = vec3(0, 0, 1);
    float shade = mix(1.0, FAR_STUD_SHADE, ground_color.w);
#else
    Spot spot = spot_at(position, vec3(0, 0, 1));
    Relief relief = stud_relief(spot, pattern, STUDS, 1000.0);
    vec3 normal = bend(spot, relief.slope * 0.6);
    float shade = relief.shade;
#endif

    vec2 width = fwidth(pattern) + 1e-4, to_joint = abs(fract(pattern / PLATE + 0.5) - 0.5) * PLATE;
    float clearness = clamp(1.0 - max(width.x, width.y) / 60.0, 0.0, 1.0);
    float joint = max(band(to_joint.x, -0.4, 0.4, width.x), band(to_joint.y, -0.4, 0.4, width.y));
    float batch = noise_at(mod(floor(pattern / PLATE), 8.0)).x - 0.5; // no two plates are quite one colour
    vec3 color = ground_color.rgb * shade * (1.0 + (batch * 0.07 - joint * 0.4) * clearness);

    albedo_out = vec4(sqrt(color), 0.0);
    normal_out = vec4(normal * 0.5 + 0.5, 1.0);
}
