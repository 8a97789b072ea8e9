// The drafter with a spinner or a prop, which one click places.
#include "base/words.h"
#include "tools/parts/sketch.h"

// It stands on a floor with its axis along the view, and lies against a wall.
static Placed place_spinner(const Aiming *aiming, Vec3 view)
{
    const Aim *aim = &aiming->aim;
    const Side normal = side_nearest(aim->normal);
    const bool is_level = normal / 2 == 2, stands = is_level != aiming->pattern->is_flipped;
    const Side ahead = side_nearest(vec3(view.x, view.y, 0)), up = is_level ? ahead : SIDE_Z_POS;
    Placed placed = {pattern_form(aiming->pattern),
                     stands ? orientation_pointing(up, normal) : orientation_pointing(normal, up)};
    Int3 centre;
    for (int axis = 0; axis < 3; axis++)
        centre.axis[axis] =
            round_to(aim->point.axis[axis], axis == (int)normal / 2 || aiming->snap == SNAP_FREE ? 1 : 5);
    placed.form.origin = int3_sub(orient_int3(orientation_inverse(placed.turn), centre),
                                  int3(0, 0, stands ? placed.form.width / 2 : 0));
    placed.form.start = within_half_turn(aiming->pattern->turn - placed.form.angle / 2);
    return placed;
}

// On a floor it faces the player. On a wall it has its back to that.
static Placed place_prop(const Aiming *aiming, Vec3 view)
{
    const Aim *aim = &aiming->aim;
    Placed placed = {pattern_form(aiming->pattern), ORIENTATION_UPRIGHT};
    Form *form = &placed.form;
    const bool is_on_wall = fabsf(aim->normal.z) < 0.3F;
    const Vec3 front = is_on_wall ? aim->normal : vec3_scale(view, -1),
               size = vec3_scale(vec3_of(form->size), (float)form->scale / 100),
               at = vec3_add_scaled(aim->point, aim->normal,
                                    is_on_wall          ? size.x / 2
                                    : aim->normal.z < 0 ? size.z
                                                        : 0);
    form->yaw = within_half_turn(round_to(atan2f(front.y, front.x) * 180 / PI,
                                          is_on_wall || aiming->snap == SNAP_FREE ? 1 : SNAP_DEGREES) +
                                 aiming->pattern->turn);
    form->origin = int3(round_to(at.x, 1), round_to(at.y, 1), round_to(at.z, 1));
    return placed;
}

void outlook_of_object(const Aiming *aiming, Outlook *out)
{
    if (!aiming->aim.is_on_something) {
        error_record(&out->plan.obstacle, ERR_MISSING, _("aim at the ground or at something nearby"));
        return;
    }
    const Vec3 view = ray_in_grid(aiming->world, aiming->aim.grid, aiming->ray).direction;
    array_push(&out->plan.changes,
               (PartChange){0,
                            (aiming->pattern->kind == FORM_PROP ? place_prop : place_spinner)(aiming, view),
                            false});
    part_plan_check(&out->plan);
    out->is_made = true;
}
