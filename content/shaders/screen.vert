// One triangle over the whole screen, at the far end of the depth range.

void main()
{
    gl_Position = vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1, 0.0, 1.0);
}
