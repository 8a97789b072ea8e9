// The twelve edges of a box, as ribbons that face the eye, and then its six faces.

layout(location = 0) uniform mat4 projection;
layout(location = 2) uniform vec4 outline[4]; // least corner, size and the faces' opacity, rotation, colour

layout(location = 0) flat out vec4 color;

void place_face(int face, int corner)
{
    vec3 normal = vec3(equal(ivec3(face / 2), ivec3(0, 1, 2)));
    vec3 local = normal * float(face & 1) + normal.zxy * float(0x16 >> corner & 1) + normal.yzx * float(0x34 >> corner & 1);
    vec3 position = outline[0].xyz + rotate(outline[2], local * outline[1].xyz);
    gl_Position = projection * vec4(position * 0.996, 1.0); // nearer than a brick's own face, at the same pixels
    color = vec4(outline[3].rgb / exposure, outline[1].w);
}

void main()
{
    int edge = gl_VertexID / 6, corner = gl_VertexID % 6;
    if (edge >= 12) {
        place_face(edge - 12, corner);
        return;
    }
    vec3 along = vec3(equal(ivec3(edge / 4), ivec3(0, 1, 2)));
    vec3 local = along * float(0x16 >> corner & 1) + along.zxy * float(edge & 1) + along.yzx * float(edge >> 1 & 1);
    vec3 position = outline[0].xyz + rotate(outline[2], local * outline[1].xyz);

    float half_width = abs(pixel_size_at(position)) * max(pixels.y / 720.0, 0.8);
    vec3 sideways = normalize(cross(rotate(outline[2], along), toward_eye(position)) + 1e-6);
    position += sideways * half_width * float((0x34 >> corner & 1) * 2 - 1);
    position += toward_eye(position) * half_width * 6.0; // clear of the faces that it lies on
    gl_Position = projection * vec4(position, 1.0);
    color = vec4(outline[3].rgb / exposure, outline[3].a);
}
