#include "world/lift.h"

#include "world/survey.h"

#include <string.h>

Err edit_lift(const World *world, Edit *edit, GridId grid, Pose *out, Error *error)
{
    Box bounds = box_empty();
    for (size_t i = 0; i < edit->steps.count; i++)
        if (edit->steps.items[i].kind == STEP_ADD && edit->steps.items[i].grid == grid)
            bounds = box_union(bounds, brick_box(world_catalog(world), &edit->steps.items[i].brick));
    *out = world_grid_pose(world, grid);
    if (box_is_empty(bounds))
        return ERR_NONE;
    Int3 centre;
    for (int axis = 0; axis < 3; axis++)
        centre.axis[axis] = int_floor_div(bounds.min.axis[axis] + bounds.max.axis[axis], 2);
    out->position = pose_apply(*out, vec3_of(centre));
    Entity carrier;
    TRY(entity_make(world_catalog(world), GRID_ENTITY, LIFTED_NAME, *out, &carrier, error));
    for (Step *step = edit->steps.items; step < array_end(&edit->steps); step++) {
        if (step->kind == STEP_ADD && step->grid == grid) {
            step->grid = LIFTED_NAME;
            step->brick.position = int3_sub(step->brick.position, centre);
        }
    }
    edit_put_entity(edit, &carrier);
    blob_release(carrier.data);
    // Bricks need their grid first.
    const Step first = edit->steps.items[edit->steps.count - 1];
    memmove(edit->steps.items + 1, edit->steps.items, (edit->steps.count - 1) * sizeof first);
    edit->steps.items[0] = first;
    return ERR_NONE;
}

void edit_hold(const World *world, BrickId joint, uint32_t entity_index, Pose pose, Edit *edit)
{
    const Mount mount = mount_of(world, joint);
    Pose rest = pose_mul(pose_inverse(pose_mul(world_grid_pose(world, mount.grid), mount.frame)), pose);
    rest.position.x -= float_clamp(rest.position.x, mount.least, mount.most);
    Fittings *fittings = fittings_copy(world_brick_state(world, joint, NULL).fittings);
    fittings->joints.count = 0;
    few_push(&fittings->joints, (Joint){entity_index, rest});
    edit_fit(edit, joint, fittings);
    fittings_release(fittings);
}

static Map set_of(const EntityList *entities)
{
    Map set = {0};
    for (size_t i = 0; i < entities->count; i++)
        map_put(&set, entities->items[i], 0);
    return set;
}

void edit_let_go(const World *world, const EntityList *entities, Edit *edit)
{
    Map leaving = set_of(entities);
    AttachmentList ties = world_attachments(world);
    for (size_t i = 0; i < ties.count; i++) {
        const Attachment tie = ties.items[i];
        if (tie.is_chip || map_get(&leaving, tie.entity) == MAP_NONE ||
            map_get(&leaving, tie.grid) != MAP_NONE)
            continue;
        Fittings *fittings = fittings_copy(world_brick_state(world, tie.brick, NULL).fittings);
        for (size_t at = fittings->joints.count; at-- > 0;)
            if (map_get(&leaving, fittings->joints.items[at].entity) != MAP_NONE)
                array_remove_unordered(&fittings->joints, at);
        edit_fit(edit, tie.brick, fittings);
        fittings_release(fittings);
    }
    array_free(&ties);
    map_free(&leaving);
}

void edit_remove_entities(const World *world, const EntityList *entities, Edit *edit)
{
    edit_let_go(world, entities, edit);
    Map leaving = set_of(entities);
    EntityList all = {0};
    array_copy(&all, entities);
    for (size_t next = 0; next < all.count; next++) {
        CellList cells = grid_cells(world_grid(world, all.items[next]));
        for (size_t i = 0; i < cells.count; i++) {
            for (uint32_t row = 0; row < cells.items[i]->count; row++)
                edit_remove(edit, cells.items[i]->ids[row]);
            for (size_t at = 0; at < cells.items[i]->fitted.count; at++) {
                const GridId inside = cells.items[i]->fitted.items[at].fittings->chip_grid;
                if (!world_entity(world, inside) || map_get(&leaving, inside) != MAP_NONE)
                    continue;
                map_put(&leaving, inside, 0);
                array_push(&all, inside);
            }
        }
        array_free(&cells);
        edit_remove_entity(edit, all.items[next]);
    }
    array_free(&all);
    map_free(&leaving);
}
