#include "world/homes.h"

#include "base/bytes.h"
#include "world/storage.h"

enum { HOMES_VERSION = 1, POSE_PARTS = 7 };

static Pose read_pose(Reader *reader)
{
    float parts[POSE_PARTS];
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        parts[i] = read_f32(reader);
    return (Pose){vec3(parts[0], parts[1], parts[2]), {parts[3], parts[4], parts[5], parts[6]}};
}

static void write_pose(Buffer *out, Pose pose)
{
    const float parts[POSE_PARTS] = {pose.position.x, pose.position.y, pose.position.z, pose.rotation.x,
                                     pose.rotation.y, pose.rotation.z, pose.rotation.w};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        write_f32(out, parts[i]);
}

void world_load_homes(World *world)
{
    const CarriedFile *file = about_find_file(world_about(world), HOMES_PATH);
    Reader reader = reader_of(blob_bytes(file ? file->content : NULL));
    for (bool goes_on = read_u8(&reader) == HOMES_VERSION; goes_on && reader_left(&reader);
         goes_on = !reader.failed) {
        const Entity *entity = world_entity(world, read_u32(&reader));
        const Pose saved_at = read_pose(&reader), home = read_pose(&reader);
        if (reader.failed || !entity || !poses_equal(saved_at, entity->pose))
            continue;
        Entity homed = *entity;
        homed.home = home;
        homed.has_strayed = true;
        if (entity_check(world_catalog(world), &homed, NULL) == ERR_NONE)
            world_put_entity(world, &homed);
    }
}

void world_store_homes(World *world)
{
    Buffer bytes = {0};
    write_u8(&bytes, HOMES_VERSION);
    for (size_t i = 0; i < world_entity_count(world); i++) {
        const Entity *entity = world_entity_at(world, i);
        if (!entity->has_strayed)
            continue;
        write_u32(&bytes, entity->index);
        write_pose(&bytes, entity->pose);
        write_pose(&bytes, entity->home);
    }
    if (bytes.count > 1)
        about_put_file(world_edit_about(world), HOMES_PATH, buffer_bytes(&bytes));
    else if (about_find_file(world_about(world), HOMES_PATH))
        about_remove_file(world_edit_about(world), HOMES_PATH);
    array_free(&bytes);
}
