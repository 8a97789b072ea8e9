// Softens stair-stepped edges by blurring along them, never across.

layout(binding = 0) uniform sampler2D picture;

layout(location = 0) out vec4 color_out;

float brightness(vec3 color)
{
    return dot(color, vec3(0.3, 0.55, 0.15));
}

vec3 color_at(vec2 offset)
{
    return texture(picture, (gl_FragCoord.xy + offset) / pixels).rgb;
}

void main()
{
    vec4 corners = vec4(brightness(color_at(vec2(-0.5, -0.5))), brightness(color_at(vec2(0.5, -0.5))),
                        brightness(color_at(vec2(-0.5, 0.5))), brightness(color_at(vec2(0.5, 0.5))));
    vec2 gradient = vec2(dot(corners, vec4(-1, 1, -1, 1)), dot(corners, vec4(-1, -1, 1, 1)));
    float contrast = length(gradient);
    // The nearer an edge is to an axis, the longer its steps, and the farther the blur must reach.
    vec2 along = vec2(-gradient.y, gradient.x) / (min(abs(gradient.x), abs(gradient.y)) + 0.35 * contrast + 1e-4);
    along *= 0.5 * smoothstep(0.03, 0.12, contrast);
    color_out = vec4((color_at(along) + color_at(-along)) * 0.5, 1.0);
}
