#include "fuzz/seed_world.h"

#include "formats/brs.h"
#include "formats/brs_sample.h"
#include "fuzz/support.h"
#include "world/component_types.h"
#include "world/parts/part.h"

enum { MOVING_GRID = 2, WHEEL, CHIP_GRID, SPARE_WHEEL };

static void add_entity(Edit *edit, Catalog *catalog, uint32_t index, const char *type)
{
    Entity entity = {.index = index,
                     .pose = {vec3(100, 200, 50), quat_about(vec3(0, 0, 1), radians(90))},
                     .data = component_make(type, value_of(NULL))};
    fuzz_require(catalog_add_name(catalog, type, &entity.type, NULL) == ERR_NONE, "a name fits", NULL);
    edit_put_entity(edit, &entity);
    blob_release(entity.data);
}

static Brick first_brick(const World *world)
{
    Brick brick;
    fuzz_require(world_get(world, 1, &brick), "the sample has a brick", NULL);
    return brick;
}

// Adds a joint and a microchip to those that the brick has.
static void fit(Edit *edit, const World *world, BrickId id)
{
    BrickPlace place;
    fuzz_require(world_find(world, id, &place), "the sample has a brick", NULL);
    Fittings *fittings = fittings_copy(cell_fittings(place.cell, place.row));
    few_push(&fittings->joints, (Joint){MOVING_GRID, pose_identity()});
    fittings->chip_grid = CHIP_GRID;
    edit_fit(edit, id, fittings);
    fittings_release(fittings);
}

static void add_wall(Edit *edit, Catalog *catalog, Brick brick)
{
    Placed wall = {form_preset(FORM_WALL), ORIENTATION_UPRIGHT};
    wall.form.origin = int3(0, 900, 0);
    const Opening window = {HOLE_ARCH, FILLING_GLASS, .count = 2, .corners = {{20, 20}, {50, 60}}};
    fuzz_require(form_add_opening(&wall.form, window, NULL) == ERR_NONE &&
                     placed_brick(&wall, catalog, &brick, NULL) == ERR_NONE,
                 "the wall is sound", NULL);
    edit_add(edit, GRID_MAIN, &brick);
}

World *seed_world(void)
{
    World *world = NULL;
    Error error = {0};
    Buffer file = brs_sample((BrsSample){.version = 14});
    fuzz_require(brs_read(buffer_bytes(&file), NULL, &world, NULL, &error) == ERR_NONE, "the sample opens",
                 &error);
    array_free(&file);

    Edit edit = {0};
    const Brick brick = first_brick(world);
    add_entity(&edit, world_catalog(world), MOVING_GRID, "Entity_DynamicBrickGrid");
    add_entity(&edit, world_catalog(world), WHEEL, "Entity_Wheel_SaladSpinner");
    add_entity(&edit, world_catalog(world), CHIP_GRID, "Entity_MicrochipDynamicBrickGrid");
    edit_add(&edit, MOVING_GRID, &brick);
    edit_add(&edit, CHIP_GRID, &brick);
    add_wall(&edit, world_catalog(world), brick);
    fit(&edit, world, 3);
    fuzz_require(world_apply(world, &edit, NULL, &error) == ERR_NONE, "the seed world is sound", &error);
    edit_free(&edit);
    return world;
}

Edit seed_edit(const World *world)
{
    Edit edit = {0};
    Brick brick = first_brick(world);
    brick.position.z += 12;
    edit_add(&edit, GRID_MAIN, &brick);
    brick.position.z += 12;
    edit_change(&edit, 1, &brick);
    fit(&edit, world, 1);
    edit_remove(&edit, 3);
    add_entity(&edit, world_catalog(world), SPARE_WHEEL, "Entity_Wheel_SaladSpinner");
    edit_remove_entity(&edit, WHEEL);
    return edit;
}
