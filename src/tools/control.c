#include "tools/control.h"

#include "base/words.h"

static const Control controls[CONTROL_COUNT] = {
    [CONTROL_MOUSE] = {N_("mouse"), false, false},
    [CONTROL_FOLLOW] = {N_("follow"), true, true},
    [CONTROL_PRECISION] = {N_("precision"), true, false},
};

const Control *control_of(ControlMode mode)
{
    return &controls[mode];
}

// The side nearest to `direction` among those at right angles to `taken`.
static Side side_across(Vec3 direction, Side taken)
{
    const int first = ((int)taken / 2 + 1) % 3, second = (first + 1) % 3;
    const int axis = fabsf(direction.axis[first]) >= fabsf(direction.axis[second]) ? first : second;
    return (Side)(2 * axis + (direction.axis[axis] < 0));
}

static Side right_of(Side forward, Side up)
{
    return side_nearest(vec3_cross(vec3_of(side_direction(up)), vec3_of(side_direction(forward))));
}

Side side_as_seen(Quat grid_rotation, float yaw, Way way)
{
    const Quat to_grid = quat_inverse(grid_rotation);
    const Side up = side_nearest(quat_rotate(to_grid, vec3(0, 0, 1)));
    const Side forward = side_across(quat_rotate(to_grid, direction_of(yaw, 0)), up),
               right = right_of(forward, up);
    const Side sides[WAY_COUNT] = {forward, right ^ 1, forward ^ 1, right, up, up ^ 1};
    return sides[way];
}

Orientation arcball_turn(Quat grid_rotation, float yaw, float pitch, Way way)
{
    const Quat to_grid = quat_inverse(grid_rotation);
    const Side forward = side_nearest(quat_rotate(to_grid, direction_of(yaw, pitch)));
    const Side up = side_across(quat_rotate(to_grid, direction_of(yaw, pitch + PI / 2)), forward),
               right = right_of(forward, up);
    const Side targets[WAY_COUNT] = {up, right ^ 1, up ^ 1, right, right, right ^ 1};
    return quarter_turn(way >= WAY_UP ? up : forward ^ 1, targets[way]);
}

Int3 lattice_step(const Lattice *lattice, Box box, Side side)
{
    const int axis = (int)side / 2;
    const int32_t cell = lattice->cell.axis[axis], sign = side & 1 ? -1 : 1;
    int32_t least = cell;
    for (int end = 0; end < 2; end++) {
        const int32_t along = sign * ((end ? box.max : box.min).axis[axis] - lattice->origin.axis[axis]);
        least = int_min(least, (int_floor_div(along, cell) + 1) * cell - along);
    }
    return int3_scale(side_direction(side), least);
}

Box lattice_refit(const Lattice *lattice, Box old, Int3 size)
{
    Int3 min;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t spare = old.max.axis[axis] - old.min.axis[axis] - size.axis[axis],
                      cell = lattice->cell.axis[axis];
        if (axis == (int)lattice->side / 2)
            min.axis[axis] = old.min.axis[axis] + (lattice->side & 1 ? spare : 0);
        else
            min.axis[axis] = old.min.axis[axis] + (axis == 2 ? 0 : spare / (2 * cell) * cell);
    }
    return (Box){min, int3_add(min, size)};
}

Ghost ghost_at(const Preview *preview)
{
    return (Ghost){preview->grid, piece_box(&preview->piece, preview->brick.position), preview->lattice};
}

void ghost_fit(Ghost *ghost, const Piece *piece, Alignment alignment)
{
    const Box body = piece_box(piece, int3(0, 0, 0));
    ghost->lattice.cell = alignment_cell_facing(alignment, piece, ghost->lattice.up);
    ghost->box = lattice_refit(&ghost->lattice, ghost->box, int3_sub(body.max, body.min));
}

void ghost_step(Ghost *ghost, const World *world, Vec3 eye, Side side)
{
    const Box box = shift_box(shift_by(lattice_step(&ghost->lattice, ghost->box, side)), ghost->box);
    eye = pose_unapply(world_grid_pose(world, ghost->grid), eye);
    const float before = vec3_length(vec3_sub(vec3_of(ghost->box.min), eye)),
                after = vec3_length(vec3_sub(vec3_of(box.min), eye));
    if (after <= TOOL_REACH || after < before)
        ghost->box = box;
}

Err ghost_preview(const Ghost *ghost, const World *world, const Piece *piece, Bounds keep_clear, Preview *out,
                  Error *error)
{
    if (!world_takes_bricks(world, ghost->grid))
        return error_set(error, ERR_MISSING, _("aim at the ground or a brick nearby"));
    const Int3 position = int3_sub(ghost->box.min, piece_box(piece, int3(0, 0, 0)).min);
    *out = (Preview){ghost->grid,
                     *piece,
                     {position, 0, traits_of(rgb_hex(0)), piece->orientation},
                     .lattice = ghost->lattice};
    if (!piece->prefab)
        TRY(piece_kind(piece, world_catalog(world), &out->brick.kind, error));
    (void)!placer_check(world, ghost->grid, piece, position, keep_clear, &out->obstacle);
    return ERR_NONE;
}
