// The cells of the view, as src/render/lamp_grid.c fills them.

layout(binding = 12) uniform usamplerBuffer lamp_lists; // where each cell's starts, and then the lists

const ivec3 LAMP_CELLS = ivec3(40, 22, 24);

// Where its list starts and ends.
ivec2 lamps_of(ivec3 cell)
{
    int number = (cell.z * LAMP_CELLS.y + cell.y) * LAMP_CELLS.x + cell.x;
    return ivec2(texelFetch(lamp_lists, number).r, texelFetch(lamp_lists, number + 1).r);
}
