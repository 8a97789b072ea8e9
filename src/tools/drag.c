#include "tools/drag.h"

#include "base/words.h"
#include "tools/pointing.h"
#include "tools/selection.h"
#include "tools/weld.h"
#include "world/convex.h"

void drag_start(Drag *drag, PlacementMode mode, const Preview *preview, Vec3 handle, bool is_on_surface)
{
    drag_end(drag);
    const Stretch stretch = {.piece = preview->piece,
                             .position = preview->brick.position,
                             .lattice = preview->lattice,
                             .handle = handle};
    *drag = (Drag){.is_active = true,
                   .mode = mode,
                   .grid = preview->grid,
                   .joint = preview->joint,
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

static bool has_negative_spacing(const Drag *drag)
{
    const Int3 spacing = drag->stretch.spacing;
    return spacing.x < 0 || spacing.y < 0 || spacing.z < 0;
}

static bool cuts_its_copy(const Piece *piece, Catalog *catalog, Int3 apart)
{
    const Int3 own = orient_int3(orientation_inverse(piece->orientation), apart);
    if (piece->prefab)
        return prefab_overlaps(piece->prefab, shift_by(own), piece->prefab->world, GRID_MAIN) &&
               !prefab_welds(piece->prefab, own);
    KindId kind;
    if (piece_kind(piece, catalog, &kind, NULL) != ERR_NONE)
        return true;
    const Geometry *geometry = catalog_geometry(catalog, kind);
    return solids_overlap((Solid){geometry, int3(0, 0, 0), piece->orientation},
                          (Solid){geometry, apart, piece->orientation});
}

// Only negative spacing brings copies into each other's boxes, where some shapes interlock.
static Err check_copies(const Drag *drag, const World *world, Error *error)
{
    const Layout *layout = &drag->layout;
    const Int3 size = int3_scale(orient_extents(layout->piece.orientation, layout->piece.half), 2);
    for (int axis = 0; axis < 3 && has_negative_spacing(drag); axis++) {
        Int3 apart = {0};
        apart.axis[axis] = int_max(size.axis[axis] + drag->stretch.spacing.axis[axis], 1);
        if (layout->counts.axis[axis] > 1 && cuts_its_copy(&layout->piece, world_catalog(world), apart))
            return error_set(error, ERR_OVERLAP, _("so close together, they would overlap"));
    }
    return ERR_NONE;
}

static Err check(const Drag *drag, const World *world, Bounds keep_clear, Error *error)
{
    const Layout *layout = &drag->layout;
    if (!world_takes_bricks(world, drag->grid))
        return error_set(error, ERR_MISSING, _("what you were building on has gone"));
    if (layout->is_too_large)
        return error_set(error, ERR_LIMIT, _("one drag places at most %d bricks"), PLACEMENT_MAX_BRICKS);
    if (layout->piece.prefab &&
        layout->positions.count * world_brick_count(layout->piece.prefab->world) > SELECTION_MAX_BRICKS)
        return error_set(error, ERR_LIMIT, _("one drag places at most %d bricks"), SELECTION_MAX_BRICKS);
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
    drag_review(drag, world, keep_clear);
}

void drag_step(Drag *drag, Side side)
{
    Stretch *stretch = &drag->stretch;
    const int axis = (int)side / 2;
    if (placement_free_axes(drag->mode, stretch) >> axis & 1)
        stretch->axes[stretch->axis_count++] = axis;
    bool is_dragged = false;
    for (int i = 0; i < stretch->axis_count; i++)
        is_dragged |= stretch->axes[i] == axis;
    if (!is_dragged)
        return;
    const int32_t half = orient_extents(stretch->piece.orientation, stretch->piece.half).axis[axis];
    const bool copies = placement_copies(drag->mode, &stretch->piece);
    const int32_t stride =
        copies ? int_max(2 * half + stretch->spacing.axis[axis], 1) : stretch->lattice.cell.axis[axis];
    // The handle is at the middle, and a brick grows once the pull has left it.
    const float lead = copies ? 0 : (float)half - 0.5F * (float)stride + 0.25F,
                pull = stretch->pull.axis[axis];
    const float steps =
        roundf((fabsf(pull) - (pull != 0 ? lead : 0)) / (float)stride) * (pull < 0 ? -1.0F : 1.0F) +
        (side & 1 ? -1.0F : 1.0F);
    stretch->pull.axis[axis] =
        steps == 0 ? 0 : copysignf(float_min(lead + fabsf(steps) * (float)stride, TOOL_REACH), steps);
}

void drag_review(Drag *drag, const World *world, Bounds keep_clear)
{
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
    for (size_t i = 0; i < drag->layout.positions.count; i++)
        TRY(piece_add(&drag->layout.piece, world, drag->grid, drag->layout.positions.items[i], drag->traits,
                      edit, error));
    if (drag->layout.piece.prefab && has_negative_spacing(drag))
        weld_copies(edit);
    return ERR_NONE;
}

EditManner drag_manner(const Drag *drag)
{
    return (EditManner){.is_copy = drag->layout.piece.prefab && !has_negative_spacing(drag)};
}
