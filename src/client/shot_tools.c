// What a shot shows of the selector, the resizer and the applicator.
#include "client/dialogs.h"
#include "client/shot.h"
#include "world/parts/part.h"
#include "world/query.h"

enum { COLOR_SELECTED = 0x38b0ff, COLOR_BOX = 0xffe27a, COLOR_RESIZED = 0xffa030, COLOR_FITTED = 0xd070ff };
enum { GUIDE_LENGTH = 400, MOST_FITTED = 400, X_RAY_REACH = 1000 };

static void add_box(Shot *shot, Pose frame, Box box, uint32_t color, float fade, float tint,
                    bool shows_through)
{
    array_push(&shot->outlines, (Outline){frame, box, rgb_hex(color), fade, tint, shows_through});
}

static void add_sizes(Shot *shot, const Play *play, Pose frame, Box box, int up_axis)
{
    for (int axis = 0; axis < 3; axis++)
        shot_add_measure(shot, play, frame, box, axis,
                         length_text(box.max.axis[axis] - box.min.axis[axis], axis == up_axis).text);
}

static void add_resizing(Shot *shot, const Play *play, const Resizing *resizing)
{
    const Pose frame = world_grid_pose(play->replica.world, resizing->grid);
    const Box box = piece_box(&resizing->piece, resizing->position);
    const uint32_t color = resizing->obstacle.code ? COLOR_BLOCKED : COLOR_RESIZED;
    const Pose in_grid = {vec3_of(resizing->position), orientation_quat(resizing->piece.orientation)};
    if (!resizing->obstacle.code)
        array_push(&shot->props, (Prop){.shape = resizing->piece.shape,
                                        .half = resizing->piece.half,
                                        .pose = pose_mul(frame, in_grid),
                                        .color = rgb_hex(color),
                                        .is_ghost = true});
    add_box(shot, frame, box, color, 0, resizing->obstacle.code ? 0.2F : 0, false);
    add_box(shot, frame, box, color, 0.3F, 0, true); // it may have shrunk into the brick
    shot_add_guides(shot, frame, resizing->handle, 3U << resizing->side / 2 * 2, GUIDE_LENGTH, -1);
    add_sizes(shot, play, frame, box, resizing->piece.orientation / 8);
}

static void add_sliding(Shot *shot, const Play *play, const Selecting *selecting)
{
    const Sliding *sliding = &selecting->sliding;
    const Pose frame = world_grid_pose(play->replica.world, sliding->grid);
    const Box moved = shift_box(shift_by(sliding->offset), selecting->selector.bounds);
    add_box(shot, frame, moved, COLOR_RESIZED, 0, 0.03F, false);
    for (size_t i = 0; i < selecting->marks.count; i++)
        if (selecting->marks.items[i].grid == sliding->grid)
            add_box(shot, frame, shift_box(shift_by(sliding->offset), selecting->marks.items[i].box),
                    COLOR_RESIZED, 0.5F, 0.04F, false);
    shot_add_guides(shot, frame, vec3_add(sliding->handle, vec3_of(sliding->locked)),
                    sliding_free_sides(sliding), GUIDE_LENGTH, -1);
    for (int axis = 0; axis < 3; axis++)
        if (sliding->offset.axis[axis])
            shot_add_measure(shot, play, frame, moved, axis,
                             length_text(abs(sliding->offset.axis[axis]), axis == 2).text);
}

// The face that a drag would take.
static void add_face(Shot *shot, const Sight *sight)
{
    const Side side = side_nearest(sight->aim.normal);
    Box face = brick_box(world_catalog(sight->world), &sight->aim.brick);
    face.min.axis[side / 2] = face.max.axis[side / 2] = (side & 1 ? face.min : face.max).axis[side / 2];
    add_box(shot, world_grid_pose(sight->world, sight->aim.grid), face, COLOR_RESIZED, 0, 0.35F, true);
}

static void add_open_box(Shot *shot, const World *world, const Selector *selector)
{
    Box box = selector->box;
    if (selector->is_box_tall && !box_is_empty(selector->bounds))
        box.max.z = int_max(box.max.z, selector->bounds.max.z);
    add_box(shot, world_grid_pose(world, selector->box_grid), box,
            selector->box_removes ? COLOR_BLOCKED : COLOR_BOX, 0, 0, true);
}

void shot_add_selection(Shot *shot, const Play *play, const Sight *sight)
{
    const Selecting *selecting = &play->building.selecting;
    const Selector *selector = &selecting->selector;
    if (selecting->resizing.id) {
        add_resizing(shot, play, &selecting->resizing);
        return;
    }
    if (toolbox_tool(&play->toolbox) == TOOL_RESIZER && !play->toolbox.is_resizer_moving && sight->aim.id &&
        !brick_is_part(world_catalog(sight->world), &sight->aim.brick))
        add_face(shot, sight);
    if (selector->box_grid)
        add_open_box(shot, sight->world, selector);
    if (selection_is_empty(&selector->all) || box_is_empty(selector->bounds))
        return;
    for (size_t i = 0; i < selecting->marks.count; i++)
        add_box(shot, world_grid_pose(sight->world, selecting->marks.items[i].grid),
                selecting->marks.items[i].box, COLOR_SELECTED, 0.2F, 0.05F, false);
    const Pose frame = world_grid_pose(sight->world, selector->all.part.grid);
    add_box(shot, frame, selector->bounds, COLOR_SELECTED, 0.2F,
            selecting->marks.count < selector->brick_count ? 0.12F : 0, false);
    if (selecting->sliding.grid)
        add_sliding(shot, play, selecting);
    else if (selector->brick_count > 1)
        add_sizes(shot, play, frame, selector->bounds, 2);
}

void shot_add_x_ray(Shot *shot, const Play *play, const Sight *sight)
{
    const size_t most = shot->outlines.count + MOST_FITTED;
    CellList cells = {0};
    for (size_t i = 0; i < world_grid_count(sight->world); i++) {
        const Grid *grid = world_grid_at(sight->world, i);
        const Pose frame = world_grid_pose(sight->world, grid_id(grid));
        const Vec3 eye = pose_unapply(frame, play_ray(play).origin);
        const Box near = box_grow(box_enclosing((Bounds){eye, eye}), X_RAY_REACH);
        cells.count = 0;
        if (!grid_is_collapsed(grid))
            grid_find_cells(grid, near, &cells);
        for (size_t at = 0; at < cells.count; at++) {
            const Cell *cell = cells.items[at];
            for (size_t row = 0; row < cell->fitted.count && shot->outlines.count < most; row++) {
                const Box box =
                    cell_brick_box(cell, world_catalog(sight->world), cell->fitted.items[row].row);
                if (cell->fitted.items[row].fittings->components.count && box_touches(box, near))
                    add_box(shot, frame, box, COLOR_FITTED, 0.4F, 0.25F, play->toolbox.has_x_ray);
            }
        }
    }
    array_free(&cells);
}
