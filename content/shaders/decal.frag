layout(binding = 0) uniform sampler2D atlas;

layout(location = 0) flat in vec4 color;
layout(location = 1) in vec4 place;
layout(location = 0) out vec4 light_out;

void main()
{
    float cover = place.z > 0.0 ? textureLod(atlas, place.xy, 0.0).a : 1.0;
    float roundness = 1.0 - 0.7 * place.w * place.w;
    light_out = vec4(color.rgb * 1.3 * roundness, color.a * cover);
}
