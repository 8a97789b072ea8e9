#include "world/water.h"
#include "world/storage.h"

enum { WATER_VERSION = 1 };

float world_water_level(const World *world)
{
    const CarriedFile *file = about_find_file(world_about(world), WATER_PATH);
    Reader reader = reader_of(blob_bytes(file ? file->content : NULL));
    const uint32_t level = read_u8(&reader) == WATER_VERSION ? read_u32(&reader) : 0;
    return level <= LIMIT_BOUNDARY ? (float)level : 0;
}

void world_set_water_level(World *world, int32_t level)
{
    Buffer bytes = {0};
    write_u8(&bytes, WATER_VERSION);
    write_u32(&bytes, (uint32_t)int_min(level, LIMIT_BOUNDARY));
    if (level > 0)
        about_put_file(world_edit_about(world), WATER_PATH, buffer_bytes(&bytes));
    else if (about_find_file(world_about(world), WATER_PATH))
        about_remove_file(world_edit_about(world), WATER_PATH);
    array_free(&bytes);
    world->revision++;
}
