// The plane z = 0, as square rings around the eye that grow outward. One huge quad would lose its depth to rounding.

layout(location = 0) uniform mat4 projection;
layout(location = 0) out vec3 position;

const float SUNKEN = 0.05; // so that a brick whose top is at ground level wins

void main()
{
    int ring = gl_VertexID / 24, corner = gl_VertexID % 6;
    int turn = (gl_VertexID / 6 + (0x16 >> corner & 1)) & 3, step_out = ring + (0x34 >> corner & 1);
    float reach = step_out == 0 ? 0.0 : (64.0 + eye_height) * exp2(float(step_out - 1) * 2.5);
    position = vec3(vec2((turn + 1 & 2) - 1, (turn & 2) - 1) * reach, -eye_height - SUNKEN);
    gl_Position = projection * vec4(position, 1.0);
}
