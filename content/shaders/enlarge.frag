// Brings a finished picture to the screen, at whatever size that has.

layout(binding = 0) uniform sampler2D picture;

layout(location = 0) uniform vec2 texel; // of the screen

layout(location = 0) out vec4 color_out;

void main()
{
    color_out = vec4(textureLod(picture, gl_FragCoord.xy * texel, 0.0).rgb, 1.0);
}
