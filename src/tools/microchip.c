#include "tools/microchip.h"

#include "base/words.h"
#include "tools/ties.h"
#include "world/stock_gates.h"
#include "world/survey.h"

#include <math.h>

const Entity *microchip_inside(const World *world, BrickId chip)
{
    const Fittings *fittings = world_brick_state(world, chip, NULL).fittings;
    return fittings && fittings->chip_grid ? world_entity(world, fittings->chip_grid) : NULL;
}

static void put_state(const World *world, Entity entity, bool is_collapsed, Edit *edit)
{
    const Grid *grid = world_grid(world, entity.index);
    const Box bounds = grid ? grid_bounds(grid) : box_empty();
    entity.data = microchip_data(entity.data, is_collapsed, box_is_empty(bounds) ? NULL : &bounds);
    edit_put_entity(edit, &entity);
    blob_release(entity.data);
}

static void close_with_those_inside(const World *world, Entity entity, Edit *edit)
{
    AttachmentList attachments = world_attachments(world);
    Ties ties = {0};
    for (const Attachment *held = attachments.items; held < array_end(&attachments); held++)
        if (held->is_chip)
            ties_add(&ties, held->grid, held->entity);
    Map seen = {0};
    size_t at = edit->steps.count;
    map_put(&seen, entity.index, 0);
    for (put_state(world, entity, true, edit); at < edit->steps.count; at++)
        for (const Tie *tie = ties_from(&ties, edit->steps.items[at].entity->index); tie;
             tie = ties_next(&ties, tie)) {
            const Entity *inner = world_entity(world, tie->to);
            if (!inner || entity_is_collapsed(world_catalog(world), inner) ||
                map_get(&seen, tie->to) != MAP_NONE)
                continue;
            map_put(&seen, tie->to, 0);
            put_state(world, *inner, true, edit);
        }
    map_free(&seen);
    ties_free(&ties);
    array_free(&attachments);
}

Err microchip_open_or_close(const World *world, BrickId chip, Vec3 view, Edit *edit, Error *error)
{
    enum { HOVER = 10 }; // units over the chip
    const Entity *inside = microchip_inside(world, chip);
    if (!inside)
        return error_set(error, ERR_MISSING, _("aim at a microchip"));
    GridId grid;
    const Brick brick = world_brick_state(world, chip, &grid).brick;
    Entity entity = *inside;
    entity.pose = (Pose){pose_apply(world_grid_pose(world, grid), vec3_of(brick.position)), quat_identity()};
    if (!entity_is_collapsed(world_catalog(world), inside)) {
        close_with_those_inside(world, entity, edit);
        return ERR_NONE;
    }
    const Box board = microchip_board(world, inside);
    const int along = fabsf(view.y) > fabsf(view.x);
    Vec3 hinge = vec3_lerp(vec3_of(board.min), vec3_of(board.max), 0.5F);
    // The chip stays in sight, to close it by.
    hinge.axis[along] = (float)(view.axis[along] > 0 ? board.min.axis[along] - 2 * GATE_HALF_WIDTH
                                                     : board.max.axis[along] + 2 * GATE_HALF_WIDTH);
    hinge.z -= HOVER;
    entity.pose.position = vec3_sub(entity.pose.position, hinge);
    entity.has_strayed = false;
    put_state(world, entity, false, edit);
    return ERR_NONE;
}
