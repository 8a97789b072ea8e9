// Wets surfaces, or lays snow on them, before they are lit. Each pixel reads only what it then replaces.

layout(location = 0) out vec4 albedo_out;
layout(location = 1) out vec4 normal_out;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Surface surface = surface_here();
    vec4 albedo = texelFetch(albedos, pixel, 0), normal = texelFetch(normals, pixel, 0);
    float exposed = is_exposed(surface.position + surface.normal * 4.0 + vec3(0, 0, 2.0 + 2.0 * pixel_size_at(surface.position)));
    float patches = textureLod(cloud_pattern, (surface.position.xy + ground_shift) / 640.0, 0.0).r;
    float wet = min(weather.x * 2.0, 1.0) * exposed;
    float snow = smoothstep(0.0, 0.25, weather.y * 1.3 - patches) * smoothstep(0.45, 0.7, surface.normal.z) * exposed;
    albedo_out = vec4(mix(albedo.rgb * (1.0 - 0.17 * wet), vec3(0.9, 0.92, 0.95), snow), snow > 0.0 ? 0.0 : albedo.a);
    normal_out = vec4(normalize(mix(surface.normal, vec3(0, 0, 1), 0.6 * snow)) * 0.5 + 0.5, mix(normal.a * (1.0 - wet), 1.0, snow));
}
