// Softens stair-stepped edges by blurring along them, never across.

layout(binding = 0) uniform sampler2D picture; // with brightness in alpha

layout(location = 0) out vec4 color_out;

vec2 place_at(vec2 offset)
{
    return (gl_FragCoord.xy + offset) / pixels;
}

void main()
{
    // Each pixel of a 2 x 2 block samples its own outer corner, so their differences span 4 x 4 pixels.
    vec2 outward = vec2(ivec2(gl_FragCoord.xy) & 1) - 0.5;
    float brightness = textureLod(picture, place_at(outward), 0.0).a;
    vec2 gradient = vec2(dFdxFine(brightness), dFdyFine(brightness));
    gradient -= vec2(dFdyFine(gradient.x) * outward.y, dFdxFine(gradient.y) * outward.x); // the block's mean
    float contrast = length(gradient);
    // The nearer an edge is to an axis, the longer its steps, and the farther the blur must reach.
    vec2 along = vec2(-gradient.y, gradient.x) / (min(abs(gradient.x), abs(gradient.y)) + 0.3 * contrast + 1e-4);
    along *= 0.5 * smoothstep(0.025, 0.08, contrast);
    color_out = vec4((textureLod(picture, place_at(along), 0.0).rgb + textureLod(picture, place_at(-along), 0.0).rgb) * 0.5, 1.0);
}
