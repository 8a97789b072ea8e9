#include "tools/assembling.h"

#include "tools/ties.h"
#include "world/lift.h"
#include "world/mechanisms.h"
#include "world/survey.h"

#include <string.h>

bool piece_is_round(const Piece *piece)
{
    return entity_half(piece->asset).x > 0;
}

bool piece_is_chassis(const Piece *piece)
{
    return strcmp(piece->asset, CHASSIS_ASSET) == 0;
}

bool piece_is_wheel_joint(const Piece *piece)
{
    const Mechanism *mechanism = mechanism_of_asset(piece->asset);
    return mechanism && mechanism->role == JOINT_WHEEL;
}

BrickId joint_aimed_at(const World *world, const Aim *aim)
{
    const Fittings *fittings = world_brick_state(world, aim->id, NULL).fittings;
    const bool is_empty_joint = joint_in(world_catalog(world), fittings, NULL) && !fittings->joints.count;
    return is_empty_joint && side_nearest(aim->normal) == aim->brick.orientation / 4 ? aim->id : 0;
}

static bool is_frozen_grid(const World *world, GridId grid)
{
    return world_entity(world, grid) && world_entity(world, grid)->is_frozen;
}

static Err make_rounds(const World *world, const Piece *piece, GridId grid, BrickId joint, Edit *edit,
                       Error *error)
{
    Edit made = {0};
    Err result = ERR_NONE;
    for (uint32_t i = 0; i < edit->steps.count && !result; i++) {
        const Brick *brick = &edit->steps.items[i].brick;
        Entity entity;
        result = entity_make(world_catalog(world), piece->asset, EDIT_FIRST_NAME + i,
                             pose_mul(world_grid_pose(world, grid), brick_pose(brick)), &entity, error);
        entity_paint(&entity, brick->traits.color, brick->traits.flags & BRICK_LINEAR_COLOR);
        entity.is_frozen = joint && is_frozen_grid(world, grid);
        edit_put_entity(&made, &entity);
        blob_release(entity.data);
    }
    if (joint && !result)
        edit_hold(world, joint, EDIT_FIRST_NAME, made.steps.items[0].entity->pose, &made);
    edit_free(edit);
    *edit = made;
    return result;
}

// The edit's entities that a joint or a microchip ties to that grid, and the grid.
static Map anchored_in(const Edit *edit, GridId grid)
{
    ARRAY(GridId) grids = {0}; // of its bricks
    for (size_t i = 0; i < edit->steps.count; i++)
        if (edit->steps.items[i].kind == STEP_ADD)
            array_push(&grids, edit->steps.items[i].grid);
    Ties ties = {0};
    for (const Step *step = edit->steps.items; step < array_end(&edit->steps); step++) {
        const size_t brick = step->id - EDIT_FIRST_NAME;
        for (size_t i = 0; step->kind == STEP_FIT && step->fittings && i < attachment_count(step->fittings);
             i++) {
            const uint32_t holder = brick < grids.count ? grids.items[brick] : grid,
                           held = attachment_at(step->fittings, i);
            ties_add(&ties, holder, held);
            ties_add(&ties, held, holder);
        }
    }
    Map anchored = {0};
    ARRAY(GridId) reached = {0};
    map_put(&anchored, grid, 0);
    array_push(&reached, grid);
    for (size_t i = 0; i < reached.count; i++)
        for (const Tie *tie = ties_from(&ties, reached.items[i]); tie; tie = ties_next(&ties, tie)) {
            if (map_get(&anchored, tie->to) == MAP_NONE)
                array_push(&reached, tie->to);
            map_put(&anchored, tie->to, 0);
        }
    array_free(&reached);
    ties_free(&ties);
    array_free(&grids);
    return anchored;
}

static void freeze_new(const World *world, GridId grid, bool freezes_loose, Edit *edit)
{
    Map anchored = anchored_in(edit, grid);
    for (size_t i = 0; i < edit->steps.count; i++) {
        Entity *entity = edit->steps.items[i].entity;
        if (entity)
            entity->is_frozen |=
                map_get(&anchored, entity->index) != MAP_NONE ? is_frozen_grid(world, grid) : freezes_loose;
    }
    map_free(&anchored);
}

Err assemble(const World *world, const Piece *piece, GridId grid, BrickId joint, Edit *edit, Error *error)
{
    if (!edit->steps.count)
        return ERR_NONE;
    if (piece_is_round(piece))
        return make_rounds(world, piece, grid, joint, edit, error);
    const bool is_chassis = piece_is_chassis(piece);
    for (size_t i = 0; is_chassis && i < edit->steps.count; i++)
        TRY(catalog_add_kind(world_catalog(world), "PB_DefaultBrick", &piece->half,
                             &edit->steps.items[i].brick.kind, error));
    const size_t steps = edit->steps.count;
    Pose pose = pose_identity();
    if (joint || is_chassis || piece->is_loose ||
        (piece->prefab && grid == GRID_MAIN && main_grid_should_move(piece->prefab->world)))
        TRY(edit_lift(world, edit, grid, &pose, error));
    if (joint && edit->steps.count > steps)
        edit_hold(world, joint, LIFTED_NAME, pose, edit);
    if (piece->prefab || edit->steps.count > steps)
        freeze_new(world, grid, is_chassis || piece->prefab, edit);
    return ERR_NONE;
}
