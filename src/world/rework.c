#include "world/rework.h"

#include "world/edit.h"
#include "world/survey.h"
#include "world/uuid.h"

// Frees the edit. Files may hold overlaps, which are none of its doing.
static Err finish(World *world, Edit *edit, Err result, Error *error)
{
    if (!result && edit->steps.count)
        result = world_apply(world, edit, &(EditOptions){.allow_overlaps = true}, error);
    edit_free(edit);
    return result;
}

static Err shift_cell(Shifter *shifter, Shift shift, const Cell *cell, Edit *edit, Error *error)
{
    for (uint32_t row = 0; row < cell->count; row++) {
        Brick brick = cell_brick(cell, row);
        TRY(shift_brick(shifter, shift, &brick, error));
        edit_change(edit, cell->ids[row], &brick);
    }
    for (size_t i = 0; shift.mirrors && i < cell->fitted.count; i++) {
        const uint32_t row = cell->fitted.items[i].row;
        Fittings *image = fittings_copy(cell->fitted.items[i].fittings);
        mirror_fittings(shifter, cell->placements[row].kind, image);
        edit_fit(edit, cell->ids[row], image);
        fittings_release(image);
    }
    return ERR_NONE;
}

static Vec3 shift_way(Shift shift, Vec3 way)
{
    way.x = shift.mirrors ? -way.x : way.x;
    return orient_vec3(shift.turn, way);
}

static void shift_entity(Shift shift, Entity entity, Edit *edit)
{
    entity.pose = shift_pose(shift, entity.pose);
    if (entity.has_strayed)
        entity.home = shift_pose(shift, entity.home);
    entity.velocity = shift_way(shift, entity.velocity);
    // In a mirror it spins the other way.
    entity.angular_velocity = vec3_scale(shift_way(shift, entity.angular_velocity), shift.mirrors ? -1 : 1);
    edit_put_entity(edit, &entity);
}

Err world_shift(World *world, Shift shift, Error *error)
{
    Shifter shifter = {.catalog = world_catalog(world)};
    Edit edit = {0};
    Err result = ERR_NONE;
    for (size_t i = 0; i < world_grid_count(world); i++) {
        const Grid *grid = world_grid_at(world, i);
        const bool is_carried = world_entity(world, grid_id(grid));
        CellList cells = grid_cells(is_carried && !shift.mirrors ? NULL : grid);
        for (size_t at = 0; at < cells.count && !result; at++)
            result =
                shift_cell(&shifter, is_carried ? shift_mirroring(0) : shift, cells.items[at], &edit, error);
        array_free(&cells);
    }
    shifter_free(&shifter);
    for (size_t i = 0; i < world_entity_count(world); i++)
        shift_entity(shift, *world_entity_at(world, i), &edit);
    TRY(finish(world, &edit, result, error));
    About *about = world_edit_about(world);
    about->prefab_offset = int3_sub(shift_point(shift, about->prefab_offset), shift.offset);
    return ERR_NONE;
}

static bool passes_on(const Catalog *catalog, OwnerId present, const Uuid *former, OwnerId owner)
{
    const Uuid id = catalog_owner(catalog, present)->id;
    return present != owner &&
           (!former || uuid_equal(id, *former) || (uuid_is_nobody(id) && uuid_is_nobody(*former)));
}

Err world_reassign(World *world, const Uuid *former, OwnerId owner, uint64_t *count, Error *error)
{
    const Catalog *catalog = world_catalog(world);
    Edit edit = {0};
    CellList cells = world_cells(world);
    for (size_t i = 0; i < cells.count; i++) {
        for (uint32_t row = 0; row < cells.items[i]->count; row++) {
            Brick brick = cell_brick(cells.items[i], row);
            if (!passes_on(catalog, brick.traits.owner, former, owner))
                continue;
            brick.traits.owner = owner;
            edit_change(&edit, cells.items[i]->ids[row], &brick);
        }
    }
    array_free(&cells);
    for (size_t i = 0; i < world_entity_count(world); i++) {
        Entity entity = *world_entity_at(world, i);
        if (!passes_on(catalog, entity.owner, former, owner))
            continue;
        entity.owner = owner;
        edit_put_entity(&edit, &entity);
    }
    *count = edit.steps.count;
    return finish(world, &edit, ERR_NONE, error);
}

Err world_freeze(World *world, uint64_t *count, Error *error)
{
    Edit edit = {0};
    for (size_t i = 0; i < world_entity_count(world); i++) {
        Entity entity = *world_entity_at(world, i);
        if (entity.is_frozen || strcmp(catalog_text(world_catalog(world), entity.type), CHIP_ENTITY) == 0)
            continue;
        entity.is_frozen = true;
        entity.velocity = entity.angular_velocity = vec3(0, 0, 0);
        edit_put_entity(&edit, &entity);
    }
    *count = edit.steps.count;
    return finish(world, &edit, ERR_NONE, error);
}
