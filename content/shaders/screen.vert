// One triangle over the whole screen, at the far end of the depth range. What a pixel shows, at some distance
// ahead, is at ray_start + ray_step * distance.

layout(location = 0) noperspective out vec3 ray_start;
layout(location = 1) noperspective out vec3 ray_step;
layout(location = 2) flat out Sun passed_sun; // a software rasteriser reads this much faster than a uniform

void main()
{
    passed_sun = scene_sun;
    gl_Position = vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1, 0.0, 1.0);
    vec2 at = gl_Position.xy - jitter;
    vec3 aside = (right * at.x * pixels.x + up * at.y * pixels.y) * (0.5 * pixel_size);
    ray_start = aside * is_parallel;
    ray_step = forward + aside * (1.0 - is_parallel);
}
