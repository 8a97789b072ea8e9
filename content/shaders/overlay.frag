// Rounded boxes by their distance field, and pictures from the atlas. Alpha is premultiplied.
layout(binding = 0) uniform sampler2D atlas;

in vec2 from_centre;
in vec2 texel;
in vec4 color;
flat in vec3 edge; // radius, border, blur
flat in vec2 half_size;
flat in int is_picture;

out vec4 result;

float box_coverage()
{
    float radius = min(edge.x, min(half_size.x, half_size.y));
    vec2 beyond = abs(from_centre) - half_size + radius;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
    if (edge.z > 0.0)
        return 1.0 - smoothstep(-edge.z, edge.z, outside);
    float hollow = edge.y > 0.0 ? clamp(0.5 - outside - edge.y, 0.0, 1.0) : 0.0;
    return clamp(0.5 - outside, 0.0, 1.0) - hollow;
}

void main()
{
    vec4 tint = vec4(color.rgb, 1.0) * color.a;
    if (is_picture == 1)
        result = tint * textureLod(atlas, texel / vec2(textureSize(atlas, 0)), 0.0);
    else
        result = tint * box_coverage();
}
