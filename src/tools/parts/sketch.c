#include "tools/parts/sketch.h"

#include "base/words.h"

enum { CLOSING_REACH = 8, LEAST_RISE = 8 };

static Int2 offset_of(Int3 from, Int3 to)
{
    return (Int2){int_clamp(to.x - from.x, -4 * FORM_REACH, 4 * FORM_REACH),
                  int_clamp(to.y - from.y, -4 * FORM_REACH, 4 * FORM_REACH)};
}

static Int2 rounded(float x, float y)
{
    return (Int2){round_to(x, 1), round_to(y, 1)};
}

// A roof's ridge runs along its first edge, which is the longer.
static void lay_rectangle(Form *form, Int2 far, int32_t yaw, bool is_flipped)
{
    const float x = cosf(radians((float)yaw)), y = sinf(radians((float)yaw)),
                along = (float)far.x * x + (float)far.y * y, across = (float)far.y * x - (float)far.x * y;
    const Int2 side = rounded(along * x, along * y), sides[2] = {side, {far.x - side.x, far.y - side.y}};
    const bool is_second_first = (fabsf(across) > fabsf(along)) != is_flipped;
    memcpy(form->corners, (Int2[]){{0, 0}, sides[is_second_first], far, sides[!is_second_first]},
           4 * sizeof far);
    form->corner_count = 4;
}

static void lay_flight(Form *form, Int2 far, int32_t width)
{
    const float share = (float)width / 2 / float_max(hypotf((float)far.x, (float)far.y), 1);
    const Int2 side = rounded((float)far.y * share, (float)-far.x * share);
    memcpy(form->corners,
           (Int2[]){
               {-side.x, -side.y}, side, {far.x + side.x, far.y + side.y}, {far.x - side.x, far.y - side.y}},
           4 * sizeof far);
    form->corner_count = 4;
}

static void add_outline(PartPlan *plan, const Form *form)
{
    const int count = form_corner_count(form);
    for (int i = 0; i < count + (count > 2); i++)
        array_push(&plan->outline, vec3_of(form_corner(form, i % count)));
}

static void plan_in_two_clicks(const Aiming *aiming, const Sketch *sketch, Int3 to, PartPlan *plan)
{
    const Pattern *pattern = aiming->pattern;
    Form form = pattern_form(pattern);
    form.origin = sketch->points[sketch->count - 1];
    const Int2 far = offset_of(form.origin, to);
    form.height = form.kind >= FORM_STAIRS && to.z > form.origin.z ? to.z - form.origin.z : form.height;
    form.angle = pattern->is_flipped ? -form.angle : form.angle;
    if (form.kind == FORM_STAIRS) {
        lay_flight(&form, far, pattern->size.x);
    } else if (form_type(form.kind)->has_corners) {
        lay_rectangle(&form, far, sketch->yaw + pattern->turn, pattern->is_flipped);
    } else {
        form.to_x = far.x;
        form.to_y = far.y;
    }
    add_outline(plan, &form);
    for (size_t i = 1; i < plan->outline.count && i < 3; i++)
        part_plan_measure(plan, plan->outline.items[i - 1], plan->outline.items[i]);
    if (!form.corner_count)
        array_push(
            &plan->measures,
            (Measure){vec3_of(form.origin), round_to(atan2f((float)far.y, (float)far.x) * 180 / PI, 1), "°"});
    array_push(&plan->changes, (PartChange){0, {form, ORIENTATION_UPRIGHT}, false});
    part_plan_check(plan);
    for (int end = 0; end < 2 && form.kind == FORM_WALL && !plan->obstacle.code; end++)
        part_plan_mitre(plan, aiming->world, aiming->licence, form_corner(&form, end));
}

// `sketch` has its next point already, unless that closes it.
static void plan_polygon(const Aiming *aiming, const Sketch *sketch, bool closes, PartPlan *plan)
{
    Form form = pattern_form(aiming->pattern);
    form.origin = sketch->points[0];
    for (; form.corner_count < sketch->count; form.corner_count++) {
        form.corners[form.corner_count] = offset_of(form.origin, sketch->points[form.corner_count]);
        array_push(&plan->outline, vec3_of(sketch->points[form.corner_count]));
    }
    if (closes)
        array_push(&plan->outline, vec3_of(form.origin));
    if (plan->outline.count > 1)
        part_plan_measure(plan, plan->outline.items[plan->outline.count - 2],
                          plan->outline.items[plan->outline.count - 1]);
    if (closes || form_check(&form, NULL) == ERR_NONE) // on the way it may well cross itself
        array_push(&plan->changes, (PartChange){0, {form, ORIENTATION_UPRIGHT}, false});
    part_plan_check(plan);
}

// Stairs end on what is aimed at, if that is a higher floor.
static Snapped next_point(const Sketch *sketch, const Aiming *aiming)
{
    const Int3 last = sketch->points[sketch->count - 1];
    const Aim *aim = &aiming->aim;
    if (aiming->pattern->kind >= FORM_STAIRS &&
        !(aiming->is_by_points && pattern_takes_points(aiming->pattern)) && aim->id &&
        aim->grid == sketch->grid && aim->normal.z > 0.99F && aim->point.z >= (float)(last.z + LEAST_RISE))
        return snap_first(aiming->world, aim, aiming->snap);
    Snapped next = snap_next(aiming->world, sketch->grid, aim,
                             ray_in_grid(aiming->world, sketch->grid, aiming->ray), aiming->snap, last, NULL);
    if (sketch->count > 2 && vec3_length(vec3_of(int3_sub(next.point, sketch->points[0]))) <= CLOSING_REACH) {
        next.point = sketch->points[0];
        next.is_on_end = true;
    }
    return next;
}

static void outlook_of_building(const Sketch *sketch, const Aiming *aiming, Outlook *out)
{
    const Snapped next =
        sketch->count ? next_point(sketch, aiming) : snap_first(aiming->world, &aiming->aim, aiming->snap);
    PartPlan *plan = &out->plan;
    Sketch *after = &out->after;
    if (!next.is_found) {
        error_record(&plan->obstacle, ERR_MISSING, _("aim at the ground or at something nearby"));
        return;
    }
    plan->has_point = true;
    plan->is_on_end = next.is_on_end;
    plan->point = vec3_of(next.point);
    if (!sketch->count) {
        *after = (Sketch){plan->grid, 0, next.yaw, 1, {next.point}};
        return;
    }
    const bool is_by_points = aiming->is_by_points && pattern_takes_points(aiming->pattern),
               is_wall = aiming->pattern->kind == FORM_WALL,
               closes = int3_equal(next.point, sketch->points[0]) ||
                        (!is_wall && int3_equal(next.point, sketch->points[sketch->count - 1]));
    if (!closes && !is_wall && after->count == FORM_MOST_CORNERS)
        error_record(&plan->obstacle, ERR_LIMIT,
                     _("an outline has at most %d corners: click its first to close it"), FORM_MOST_CORNERS);
    else if (!closes) // walls go on for ever: only their first point and their last matter
        after->points[(after->count += after->count < FORM_MOST_CORNERS) - 1] = next.point;
    if (is_by_points && !is_wall)
        plan_polygon(aiming, after, closes, plan);
    else
        plan_in_two_clicks(aiming, sketch, next.point, plan);
    out->is_made = !is_by_points || is_wall || closes;
    after->count = !is_by_points || closes ? 0 : after->count;
}

Outlook sketch_outlook(const Sketch *sketch, const Aiming *aiming)
{
    Outlook outlook = {.plan.grid = sketch->count ? sketch->grid : aiming->aim.grid, .after = *sketch};
    if (aiming->pattern->family == FAMILY_BUILDING)
        outlook_of_building(sketch, aiming, &outlook);
    else if (aiming->pattern->family == FAMILY_OPENINGS)
        outlook_of_opening(aiming, &outlook);
    else
        outlook_of_object(aiming, &outlook);
    return outlook;
}
