// A soft spot, which also fades where it nears a surface.

layout(binding = 5) uniform sampler2D depths;

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 corner;
layout(location = 2) flat in vec4 color;

void main()
{
    sun = scene_sun;
    float inside = 1.0 - dot(corner, corner);
    if (inside <= 0.0)
        discard;
    float gap = distance_at(texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r) - dot(position, forward);
    float opacity = color.a * inside * min(inside * 2.0, 1.0) * clamp(gap / 3.0, 0.0, 1.0);
    add_layer(position, color.rgb * opacity, vec3(1.0 - opacity), opacity);
}
