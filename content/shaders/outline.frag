layout(location = 0) flat in vec4 color;
layout(location = 0) out vec4 light_out;

void main()
{
    light_out = vec4(color.rgb * 1.3, color.a);
}
