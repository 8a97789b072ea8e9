#include "tools/resizer.h"

#include "base/words.h"
#include "tools/pointing.h"

Err resizing_start(Resizing *resizing, const World *world, const Aim *aim, Alignment alignment, Error *error)
{
    if (!aim->id)
        return error_set(error, ERR_MISSING, _("aim at a brick nearby"));
    const Piece piece = piece_of_brick(world_catalog(world), &aim->brick);
    if (!piece_has_sizes(&piece))
        return error_set(error, ERR_INVALID, _("this brick comes in one size"));
    const Side side = side_nearest(aim->normal);
    const int32_t least = 2 * orient_extents(piece.orientation, piece.shape->step).axis[side / 2];
    const int32_t cell =
        alignment_cell_facing(alignment, &piece, (Side)(piece.orientation / 4)).axis[side / 2];
    *resizing = (Resizing){aim->id,
                           aim->grid,
                           side,
                           aim->point,
                           piece,
                           piece,
                           aim->brick.position,
                           aim->brick.position,
                           .stride = int_ceil_div(cell, least) * least};
    return ERR_NONE;
}

static bool is_itself(const void *context, BrickId id)
{
    return id == ((const Resizing *)context)->id;
}

static Err check(const Resizing *resizing, const World *world, Error *error)
{
    Brick brick;
    if (!world_get(world, resizing->id, &brick))
        return error_set(error, ERR_MISSING, _("that brick is no longer there"));
    const Box before = piece_box(&resizing->first, resizing->first_position),
              after = piece_box(&resizing->piece, resizing->position);
    if (box_equal(before, after))
        return ERR_NONE;
    if (placer_check_ground(world, resizing->grid, before, NULL) == ERR_NONE)
        TRY(placer_check_ground(world, resizing->grid, after, error));
    brick.position = resizing->position;
    TRY(piece_kind(&resizing->piece, world_catalog(world), &brick.kind, error));
    return world_find_overlap(world, resizing->grid, &brick, is_itself, resizing)
               ? error_set(error, ERR_OVERLAP, _("another brick is in the way"))
               : ERR_NONE;
}

static void review(Resizing *resizing, const World *world)
{
    const Piece *first = &resizing->first;
    const int axis = (int)orient_side(orientation_inverse(first->orientation), resizing->side) / 2;
    const int32_t step = first->shape->step.axis[axis], had = first->half.axis[axis];
    const int32_t wanted = had + (resizing->dragged + resizing->stepped) * resizing->stride / 2;
    const int32_t half = wanted == had ? had
                                       : int_clamp(wanted / step * step, first->shape->size.axis[axis],
                                                   int_max(PIECE_MAX_HALF / step * step, had));
    resizing->piece.half.axis[axis] = half;
    resizing->position =
        int3_add(resizing->first_position, int3_scale(side_direction(resizing->side), half - had));
    resizing->obstacle = (Error){0};
    check(resizing, world, &resizing->obstacle);
}

void resizing_follow(Resizing *resizing, const World *world, Ray view)
{
    Pointing pointing = {resizing->side, 0};
    point_from(resizing->handle, ray_in_grid(world, resizing->grid, view), 3U << resizing->side / 2 * 2,
               &pointing);
    resizing->dragged = (int)lroundf(float_min(pointing.length, TOOL_REACH) / (float)resizing->stride) *
                        (pointing.side == resizing->side ? 1 : -1);
    review(resizing, world);
}

void resizing_step(Resizing *resizing, const World *world, int steps)
{
    const Int3 before = resizing->piece.half;
    resizing->stepped += steps;
    review(resizing, world);
    resizing->stepped -= int3_equal(before, resizing->piece.half) ? steps : 0; // at a limit
}

Err resizing_to_edit(const Resizing *resizing, const World *world, Edit *edit, Error *error)
{
    Brick brick;
    TRY(check(resizing, world, error));
    if (int3_equal(resizing->piece.half, resizing->first.half) || !world_get(world, resizing->id, &brick))
        return ERR_NONE;
    brick.position = resizing->position;
    TRY(piece_kind(&resizing->piece, world_catalog(world), &brick.kind, error));
    edit_change(edit, resizing->id, &brick);
    return ERR_NONE;
}

unsigned sliding_free_sides(const Sliding *sliding)
{
    unsigned sides = 0;
    for (int axis = 0; axis < 3; axis++)
        sides |= sliding->locked.axis[axis] ? 0 : 3U << 2 * axis;
    return sides;
}

void sliding_follow(Sliding *sliding, const World *world, Ray view)
{
    sliding->offset = sliding->locked;
    Pointing pointing;
    if (!point_from(vec3_add(sliding->handle, vec3_of(sliding->locked)),
                    ray_in_grid(world, sliding->grid, view), sliding_free_sides(sliding), &pointing))
        return;
    const int32_t cell = sliding->cell.axis[pointing.side / 2];
    const int32_t units = cell * (int32_t)lroundf(float_min(pointing.length, TOOL_REACH) / (float)cell);
    sliding->offset = int3_add(sliding->locked, int3_scale(side_direction(pointing.side), units));
}
