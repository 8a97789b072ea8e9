// Two triangles for each decal: a ribbon that faces the eye, or a flat patch.

layout(location = 0) uniform mat4 projection;

layout(location = 0) in vec4 origin; // and a line's half width
layout(location = 1) in vec3 across;
layout(location = 2) in vec3 down;
layout(location = 3) in vec4 source;
layout(location = 4) in vec4 tint;

layout(location = 0) flat out vec4 color;
layout(location = 1) out vec4 place; // in the atlas; whether it has one; and across a line, from -1 to 1

void main()
{
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec3 position = origin.xyz + across * corner.x + down * corner.y;
    float pixel = abs(pixel_size_at(position)), side = origin.w > 0.0 ? corner.y * 2.0 - 1.0 : 0.0;
    float half_width = max(origin.w, pixel * max(pixels.y / 720.0, 0.8));
    position += normalize(cross(across, toward_eye(position)) + 1e-6) * half_width * side;
    position += toward_eye(position) * (origin.w > 0.0 ? half_width * 2.0 : pixel); // clear of the face that it lies on
    gl_Position = projection * vec4(position, 1.0);
    color = vec4(tint.rgb / exposure, tint.a);
    place = vec4(source.xy + source.zw * corner, source.z, side);
}
