// Dragging a handle.
#include "base/words.h"
#include "tools/parts/handles.h"
#include "world/parts/sheet.h"
#include "world/survey.h"

enum { STOREY_GAP = 8 };

// How far along the handle's line it is nearest to the ray.
static float along_line(const Handle *handle, Ray ray)
{
    const Vec3 offset = vec3_sub(ray.origin, handle->at);
    const float slant = vec3_dot(handle->way, ray.direction);
    return float_clamp((vec3_dot(offset, handle->way) - slant * vec3_dot(offset, ray.direction)) /
                           float_max(1 - slant * slant, 0.02F),
                       -FORM_REACH, FORM_REACH);
}

// From where the handle was taken to where it is now, across its axis. False if a ray misses that plane.
static bool across_plane(const Handle *handle, Ray first, Ray ray, Vec3 out[2])
{
    return ray_meets_plane(first, handle->at, handle->way, &out[0]) &&
           ray_meets_plane(ray, handle->at, handle->way, &out[1]);
}

static void drag_field(Form *form, const Handle *handle, Ray first, Ray ray, Snap snap, Measure *measure)
{
    const FormField *field = handle->field;
    int32_t *value = form_value(form, field);
    Vec3 ends[2];
    if (handle->kind == HANDLE_LENGTH) {
        *value += round_to((along_line(handle, ray) - along_line(handle, first)) * handle->gain, 1);
        measure->unit = form->kind == FORM_PROP ? "%" : form->kind == FORM_ROOF ? "°" : NULL;
    } else if (across_plane(handle, first, ray, ends)) {
        const Vec3 from = vec3_sub(ends[0], handle->pivot), to = vec3_sub(ends[1], handle->pivot);
        *value += round_to(atan2f(vec3_dot(vec3_cross(from, to), handle->way), vec3_dot(from, to)) * 180 / PI,
                           snap == SNAP_FREE ? 1 : 5);
        *value = field->least < 0 ? within_half_turn(*value) : *value;
        measure->unit = "°";
    }
    measure->value = *value = int_clamp(*value, field->least, field->most);
}

static void drag_opening(Form *form, const Handle *handle, Ray first, Ray ray, PartPlan *plan,
                         Orientation turn)
{
    Opening *opening = &form->openings[handle->index];
    Vec3 ends[2] = {0};
    const Vec3 way = across_plane(handle, first, ray, ends)
                         ? vec3_sub(sheet_locate(form, ends[1]), sheet_locate(form, ends[0]))
                         : vec3(0, 0, 0);
    const bool stays_down =
        handle->kind == HANDLE_OPENING && form->kind == FORM_WALL && opening->filling == FILLING_DOOR;
    for (int i = handle->kind == HANDLE_OPENING_SIZE; i < opening->count; i++) {
        opening->corners[i].x += round_to(way.x, 1);
        opening->corners[i].y += stays_down ? 0 : round_to(way.y, 1);
    }
    const Polygon outline = opening_outline(opening);
    for (int i = 0; i <= outline.count; i++)
        array_push(&plan->outline, orient_vec3(turn, sheet_point(form, outline.at[i % outline.count])));
    part_plan_measure(plan, plan->outline.items[0], plan->outline.items[1]);
    part_plan_measure(plan, plan->outline.items[1], plan->outline.items[2]);
}

// Openings keep their places, though the corner that they are measured from moves.
static void move_corner(Form *form, int index, Int3 by)
{
    const Form before = *form;
    if (form->corner_count) {
        form->corners[index] = (Int2){form->corners[index].x + by.x, form->corners[index].y + by.y};
    } else {
        form->origin = index ? form->origin : int3_add(form->origin, by);
        form->to_x += index ? by.x : -by.x;
        form->to_y += index ? by.y : -by.y;
    }
    for (Opening *opening = form->openings; opening < form->openings + form->opening_count; opening++) {
        const Point old = {opening->corners[0].x, opening->corners[0].y};
        const Vec3 now = sheet_locate(form, sheet_point(&before, old));
        const Int2 shift = form->kind != FORM_WALL
                               ? (Int2){round_to(now.x - (float)old.x, 1), round_to(now.y - (float)old.y, 1)}
                               : (Int2){index ? 0
                                              : (int32_t)lround(hypot(form->to_x, form->to_y) -
                                                                hypot(before.to_x, before.to_y)),
                                        0};
        for (int i = 0; i < opening->count; i++)
            opening->corners[i] = (Int2){opening->corners[i].x + shift.x, opening->corners[i].y + shift.y};
    }
}

// Each part that is taken leads on to the storeys over and under it.
static void take_column(PartPlan *plan, const World *world, Licence licence, Int3 corner)
{
    for (size_t i = 0; i < plan->changes.count; i++) {
        const Form *form = &plan->changes.items[i].placed.form;
        const int32_t height = form->kind == FORM_WALL ? form->height : form->thickness,
                      foot = form->origin.z;
        part_plan_take_corner(plan, world, licence, int3(corner.x, corner.y, foot + height / 2),
                              height / 2 + STOREY_GAP);
    }
}

static void drag_corner(const HeldHandle *grip, const World *world, Ray ray, Snap snap, Licence licence,
                        PartPlan *plan)
{
    const Placed own = plan->changes.items[0].placed;
    const int count = form_corner_count(&own.form), index = grip->handle.index;
    const Int3 from = form_corner(&own.form, index),
               beside = form_corner(&own.form, (index + count - 1) % count);
    const bool is_upright =
        own.turn == ORIENTATION_UPRIGHT; // else there is nothing in its frame to snap to or take along
    const Snapped to = snap_next(world, is_upright ? grip->grid : 0, NULL, ray, snap, beside, &from);
    if (!to.is_found ||
        vec3_equal(ray.direction, orient_vec3(orientation_inverse(own.turn), grip->first.direction)))
        return;
    if (is_upright)
        take_column(plan, world, licence, from);
    ARRAY(Int3) ends = {0};
    for (PartChange *each = plan->changes.items; each < array_end(&plan->changes); each++) {
        Form *form = &each->placed.form;
        each->is_side_effect = false;
        for (int i = 0; i < form_corner_count(form); i++)
            if (form_corner(form, i).x == from.x && form_corner(form, i).y == from.y)
                move_corner(form, i, int3_sub(to.point, from));
        for (int end = 0; end < 2 && is_upright && form->kind == FORM_WALL; end++)
            array_push(&ends, form_corner(form, end));
    }
    for (size_t i = 0; i < ends.count; i++)
        part_plan_mitre(plan, world, licence, ends.items[i]);
    array_free(&ends);
    plan->has_point = true;
    plan->is_on_end = to.is_on_end;
    plan->point = orient_vec3(own.turn, vec3_of(to.point));
    part_plan_measure(plan, orient_vec3(own.turn, vec3_of(beside)), plan->point);
    if (count > 2)
        part_plan_measure(plan, orient_vec3(own.turn, vec3_of(form_corner(&own.form, (index + 1) % count))),
                          plan->point);
}

PartPlan grip_plan(const HeldHandle *grip, const World *world, Ray ray, Snap snap, Licence licence)
{
    PartPlan plan = {.grid = grip->grid};
    const Handle *handle = &grip->handle;
    const BrickState state = world_brick_state(world, grip->id, NULL);
    if (!state.exists || state.brick.kind != grip->kind) {
        error_record(&plan.obstacle, ERR_MISSING, _("that part has changed meanwhile"));
        return plan;
    }
    PartChange *own = part_plan_take(&plan, world, grip->id);
    Form *form = &own->placed.form;
    const Orientation turn = own->placed.turn, back = orientation_inverse(turn);
    const Ray first = {orient_vec3(back, grip->first.origin), orient_vec3(back, grip->first.direction)};
    Measure measure = {.at = orient_vec3(turn, handle->at)};
    ray = (Ray){orient_vec3(back, ray.origin), orient_vec3(back, ray.direction)};
    own->is_side_effect = handle->kind >= HANDLE_OPENING;
    if (handle->kind == HANDLE_CORNER) {
        drag_corner(grip, world, ray, snap, licence, &plan);
    } else if (handle->kind >= HANDLE_OPENING) {
        drag_opening(form, handle, first, ray, &plan, turn);
    } else {
        if (handle->kind == HANDLE_MOVE)
            form->origin.axis[handle->index] += measure.value =
                round_to(along_line(handle, ray) - along_line(handle, first), 1);
        else
            drag_field(form, handle, first, ray, snap, &measure);
        array_push(&plan.measures, measure);
    }
    const Form wall = plan.changes.items[0].placed.form;
    for (int end = 0;
         end < 2 && handle->kind == HANDLE_LENGTH && wall.kind == FORM_WALL && turn == ORIENTATION_UPRIGHT;
         end++)
        part_plan_mitre(&plan, world, licence, form_corner(&wall, end));
    part_plan_check(&plan);
    return plan;
}
