#include "tools/drag.h"

#include "tools/pointing.h"
#include "world/convex.h"

void drag_start(Drag *drag, PlacementMode mode, const Piece *piece, const Preview *preview, Vec3 handle,
                bool is_on_surface)
{
    drag_end(drag);
    const Stretch stretch = {
        .piece = *piece, .position = preview->brick.position, .lattice = preview->lattice, .handle = handle};
    *drag = (Drag){.is_active = true,
                   .mode = mode,
                   .grid = preview->grid,
                   .traits = preview->brick.traits,
                   .is_on_surface = is_on_surface,
                   .locked = stretch,
                   .stretch = stretch,
                   .obstacle = preview->obstacle};
    placement_lay_out(mode, &stretch, &drag->layout);
}

void drag_end(Drag *drag)
{
    array_free(&drag->layout.positions);
    *drag = (Drag){0};
}

unsigned drag_free_sides(const Drag *drag)
{
    const unsigned axes = placement_free_axes(drag->mode, &drag->locked);
    unsigned sides = 0;
    for (Side side = 0; side < SIDE_COUNT; side++)
        sides |= (axes >> side / 2 & 1U) << side;
    return drag->is_on_surface ? sides & ~(1U << (drag->locked.lattice.side ^ 1)) : sides;
}

Vec3 drag_handle(const Drag *drag)
{
    return vec3_add(drag->locked.handle, drag->locked.pull);
}

// Only negative spacing brings copies into each other's boxes, where some shapes interlock.
static Err check_copies(const Drag *drag, const World *world, Error *error)
{
    const Layout *layout = &drag->layout;
    const Int3 spacing = drag->stretch.spacing;
    if (spacing.x >= 0 && spacing.y >= 0 && spacing.z >= 0)
        return ERR_NONE;
    KindId kind;
    TRY(piece_kind(&layout->piece, world_catalog(world), &kind, error));
    const Solid first = {catalog_geometry(world_catalog(world), kind), int3(0, 0, 0),
                         layout->piece.orientation};
    const Int3 size = int3_scale(orient_extents(first.orientation, layout->piece.half), 2);
    for (int axis = 0; axis < 3; axis++) {
        Solid next = first;
        next.position.axis[axis] = int_max(size.axis[axis] + spacing.axis[axis], 1);
        if (layout->counts.axis[axis] > 1 && solids_overlap(first, next))
            return error_set(error, ERR_OVERLAP, "so close together, they would overlap");
    }
    return ERR_NONE;
}

static Err check(const Drag *drag, const World *world, Bounds keep_clear, Error *error)
{
    const Layout *layout = &drag->layout;
    if (!world_grid(world, drag->grid))
        return error_set(error, ERR_MISSING, "what you were building on has gone");
    if (layout->is_too_large)
        return error_set(error, ERR_LIMIT, "one drag places at most %d bricks", PLACEMENT_MAX_BRICKS);
    TRY(check_copies(drag, world, error));
    for (size_t i = 0; i < layout->positions.count; i++)
        TRY(placer_check(world, drag->grid, &layout->piece, layout->positions.items[i], keep_clear, error));
    return ERR_NONE;
}

static void pull_toward(Drag *drag, Ray view)
{
    Stretch *stretch = &drag->stretch;
    *stretch = drag->locked;
    Pointing pointing;
    if (!point_from(drag_handle(drag), view, drag_free_sides(drag), &pointing))
        return;
    const int axis = (int)pointing.side / 2;
    stretch->pull.axis[axis] = float_min(pointing.length, TOOL_REACH) * (pointing.side & 1 ? -1.0F : 1.0F);
    stretch->axes[stretch->axis_count++] = axis;
}

void drag_follow(Drag *drag, const World *world, Ray view, Bounds keep_clear)
{
    pull_toward(drag, ray_in_grid(world, drag->grid, view));
    placement_lay_out(drag->mode, &drag->stretch, &drag->layout);
    drag->obstacle = (Error){0};
    check(drag, world, keep_clear, &drag->obstacle);
}

bool drag_can_lock_axis(const Drag *drag)
{
    return drag->stretch.axis_count > drag->locked.axis_count &&
           placement_free_axes(drag->mode, &drag->stretch);
}

bool drag_lock_axis(Drag *drag)
{
    const bool can_lock = drag_can_lock_axis(drag);
    if (can_lock)
        drag->locked = drag->stretch;
    return can_lock;
}

void drag_space(Drag *drag, int steps)
{
    const Stretch *stretch = &drag->stretch;
    if (!stretch->axis_count)
        return;
    const int axis = stretch->axes[stretch->axis_count - 1];
    const int32_t cell = stretch->lattice.cell.axis[axis];
    const int32_t size = 2 * orient_extents(stretch->piece.orientation, stretch->piece.half).axis[axis];
    const int32_t spacing = stretch->spacing.axis[axis] + steps * cell;
    if (size + spacing > 0 && spacing <= 2 * PIECE_MAX_HALF)
        drag->locked.spacing.axis[axis] = drag->stretch.spacing.axis[axis] = spacing;
}

Err drag_to_edit(const Drag *drag, const World *world, Edit *edit, Error *error)
{
    if (drag->obstacle.code != ERR_NONE)
        return error_set(error, drag->obstacle.code, "%s", drag->obstacle.message);
    Brick brick = {.traits = drag->traits, .orientation = drag->layout.piece.orientation};
    TRY(piece_kind(&drag->layout.piece, world_catalog(world), &brick.kind, error));
    for (size_t i = 0; i < drag->layout.positions.count; i++) {
        brick.position = drag->layout.positions.items[i];
        edit_add(edit, drag->grid, &brick);
    }
    return ERR_NONE;
}
