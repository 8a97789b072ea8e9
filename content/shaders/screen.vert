// One triangle over the whole screen, at the far end of the depth range. What a pixel shows, at some distance
// ahead, is at ray_start + ray_step * distance.

layout(location = 0) noperspective out vec3 ray_start;
layout(location = 1) noperspective out vec3 ray_step;
layout(location = 2) flat out Sun passed_sun; // a software rasteriser reads this much faster than a uniform

void main()
{
    passed_sun = scene_sun;
#ifdef LAMP_TILES
    // In place of that, a tile for each column of cells that has lamps. It lies at the nearest of those, so pixels in front are skipped.
    ivec3 cell = ivec3(gl_VertexID / 6 % LAMP_CELLS.x, gl_VertexID / 6 / LAMP_CELLS.x, 0);
    while (cell.z < LAMP_CELLS.z && lamps_of(cell).x == lamps_of(cell).y)
        cell.z++;
    ivec2 corner = cell.z < LAMP_CELLS.z ? ivec2(0x16, 0x34) >> gl_VertexID % 6 & 1 : ivec2(0);
    gl_Position = vec4(vec2(cell.xy + corner) / vec2(LAMP_CELLS.xy) * 2.0 - 1.0, cell.z == 0 ? 1.0 : near_distance / 32.0 * exp2(-0.5 * float(cell.z)), 1.0);
#else
    gl_Position = vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1, 0.0, 1.0);
#endif
    vec2 at = gl_Position.xy - jitter;
    vec3 aside = (right * at.x * pixels.x + up * at.y * pixels.y) * (0.5 * pixel_size);
    ray_start = aside * is_parallel;
    ray_step = forward + aside * (1.0 - is_parallel);
}
