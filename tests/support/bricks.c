#include "support/bricks.h"

#include "support/test.h"

Brick brick_of(const World *world, const char *asset, Int3 half, Int3 position)
{
    Brick brick = {position, 0, traits_of(rgb_hex(0x909090)), ORIENTATION_UPRIGHT};
    assert_ok(catalog_add_kind(world_catalog(world), asset, &half, &brick.kind, &error));
    return brick;
}

Brick brick_at_random(Catalog *catalog, Random *random, int32_t reach)
{
    static const char *const assets[] = {"PB_DefaultBrick", "PB_DefaultBrick", "PB_DefaultTile",
                                         "PB_DefaultMicroWedge", "PB_DefaultWedge"};
    Brick brick = {.traits = traits_of(rgb_hex((uint32_t)random_next(random)))};
    for (int axis = 0; axis < 3; axis++)
        brick.position.axis[axis] = random_between(random, -reach, reach);
    brick.orientation = (Orientation)random_between(random, 0, ORIENTATION_COUNT - 1);
    Int3 half = int3(0, 0, 6);
    for (int axis = 0; axis < 2; axis++)
        half.axis[axis] = 5 * random_between(random, 1, 4);
    assert_ok(catalog_add_kind(catalog, assets[random_next(random) % COUNT_OF(assets)], &half, &brick.kind,
                               &error));
    return brick;
}

BrickId place_brick(World *world, GridId grid, Brick brick)
{
    Edit edit = {0};
    edit_add(&edit, grid, &brick);
    assert_ok(world_apply(world, &edit, NULL, &error));
    const BrickId id = edit.steps.items[0].id;
    edit_free(&edit);
    return id;
}

Entity entity_of(const World *world, uint32_t index, const char *type, Vec3 position)
{
    Entity entity = {.index = index, .pose = {position, quat_identity()}};
    assert_ok(catalog_add_name(world_catalog(world), type, &entity.type, &error));
    return entity;
}

void place_entity(World *world, Entity entity)
{
    Edit edit = {0};
    edit_put_entity(&edit, &entity);
    assert_ok(world_apply(world, &edit, NULL, &error));
    edit_free(&edit);
    blob_release(entity.data);
}
