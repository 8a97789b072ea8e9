// One instance is one UiQuad of ui/ui.h.
layout(location = 0) in vec4 rect;
layout(location = 1) in vec4 source;
layout(location = 2) in vec4 upper_color;
layout(location = 3) in vec4 lower_color;
layout(location = 4) in vec4 style; // radius, border, blur, angle

layout(location = 0) uniform vec2 screen;

out vec2 from_centre; // pixels
out vec2 texel;
out vec4 color;
flat out vec3 edge; // radius, border, blur
flat out vec2 half_size;
flat out int is_picture;

void main()
{
    is_picture = int(source.z > 0.0);
    half_size = rect.zw / 2.0;
    edge = style.xyz;
    // A box's edge fades outward, so its quad is a little larger.
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    from_centre = corner * (half_size + (is_picture == 1 ? 0.0 : style.z + 1.0));
    vec2 along = from_centre / rect.zw + 0.5;
    texel = source.xy + along * source.zw;
    color = mix(upper_color, lower_color, along.y);

    float c = cos(style.w), s = sin(style.w);
    vec2 pixel = rect.xy + half_size + mat2(c, s, -s, c) * from_centre;
    gl_Position = vec4((pixel / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.5, 1.0);
}
