// The drafter with an opening.
#include "base/words.h"
#include "tools/parts/sketch.h"
#include "world/parts/sheet.h"
#include "world/survey.h"

enum { CLOSING_REACH = 4, THRESHOLD_REACH = 12, CORNER_ROOM = 4 };

static Vec3 sheet_at(const Placed *placed, Vec3 in_grid)
{
    return sheet_locate(&placed->form, orient_vec3(orientation_inverse(placed->turn), in_grid));
}

static void add_outline(PartPlan *plan, const Placed *placed, const Polygon *polygon, bool is_closed)
{
    for (int i = 0; i < polygon->count + is_closed; i++)
        array_push(&plan->outline,
                   orient_vec3(placed->turn, sheet_point(&placed->form, polygon->at[i % polygon->count])));
}

// In a wall it keeps clear of the ends and the top if it can. A door, or an arch that is nearly down, stands
// on the foot.
static void centre_on(Opening *opening, const Pattern *pattern, const Form *form, Int2 at)
{
    const Int2 size = pattern->size;
    Int2 from = {at.x - size.x / 2, at.y - size.y / 2};
    if (form->kind == FORM_WALL) {
        const int32_t room = form->thickness / 2 + CORNER_ROOM;
        from.x = int_max(int_min(from.x, (int32_t)hypot(form->to_x, form->to_y) - size.x - room), room);
        from.y = int_max(int_min(from.y, form->height - size.y), 0);
        from.y =
            pattern->filling == FILLING_DOOR || (pattern->filling == FILLING_NONE && from.y < THRESHOLD_REACH)
                ? 0
                : from.y;
    }
    opening->count = 2;
    opening->corners[0] = from;
    opening->corners[1] = (Int2){from.x + size.x, from.y + size.y};
}

// Returns whether that point closes it.
static bool draw_on(Opening *opening, Sketch *sketch, Int2 at, Error *obstacle)
{
    const Int3 point = int3(at.x, at.y, 0);
    const bool closes =
        sketch->count && (vec3_length(vec3_of(int3_sub(point, sketch->points[0]))) <= CLOSING_REACH ||
                          int3_equal(point, sketch->points[sketch->count - 1]));
    if (!closes && sketch->count == OPENING_MOST_CORNERS)
        error_record(obstacle, ERR_LIMIT, _("an outline has at most %d corners: click its first to close it"),
                     OPENING_MOST_CORNERS);
    else if (!closes)
        sketch->points[sketch->count++] = point;
    opening->hole = HOLE_POLYGON;
    for (; opening->count < sketch->count; opening->count++)
        opening->corners[opening->count] =
            (Int2){sketch->points[opening->count].x, sketch->points[opening->count].y};
    return closes;
}

void outlook_of_opening(const Aiming *aiming, Outlook *out)
{
    const Aim *aim = &aiming->aim;
    const Pattern *pattern = aiming->pattern;
    PartPlan *plan = &out->plan;
    if (!aim->id || !brick_is_part(world_catalog(aiming->world), &aim->brick) ||
        (out->after.count && aim->id != out->after.host)) {
        error_record(&plan->obstacle, ERR_MISSING,
                     out->after.count ? _("aim at the part that the outline is on")
                                      : _("aim at a wall, a floor or a roof"));
        return;
    }
    Placed *placed = &part_plan_take(plan, aiming->world, aim->id)->placed;
    if (!form_type(placed->form.kind)->has_openings) {
        error_record(&plan->obstacle, ERR_MISSING, _("aim at a wall, a floor or a roof"));
        return;
    }
    const Vec3 on_sheet = sheet_at(placed, aim->point);
    const int32_t step = aiming->snap == SNAP_FREE ? 1 : 5;
    const Int2 at = {round_to(on_sheet.x, step), round_to(on_sheet.y, step)};
    // A door swings away from the player, and shutters are on their side. Both swing up out of a floor.
    const bool is_far_side =
        placed->form.kind == FORM_WALL && (on_sheet.z > 0) == (pattern->filling == FILLING_DOOR);
    Opening opening = {pattern->hole, pattern->filling,
                       .is_flipped =
                           filling_has_leaf(pattern->filling) && is_far_side != pattern->is_flipped};
    out->after.grid = aim->grid;
    out->after.host = aim->id;
    out->is_made = !aiming->is_by_points || draw_on(&opening, &out->after, at, &plan->obstacle);
    if (!aiming->is_by_points)
        centre_on(&opening, pattern, &placed->form, at);
    const Polygon outline = opening_outline(&opening);
    add_outline(plan, placed, &outline, out->is_made);
    plan->has_point = aiming->is_by_points;
    plan->is_on_end = out->is_made;
    plan->point = array_end(&plan->outline)[-1];
    if (!out->is_made)
        return;
    out->after.count = 0;
    if (form_add_opening(&placed->form, opening, &plan->obstacle) == ERR_NONE)
        part_plan_check(plan);
}

bool opening_remove(const World *world, const Aim *aim, Edit *edit)
{
    if (!aim->id || !brick_is_part(world_catalog(world), &aim->brick))
        return false;
    PartPlan plan = {.grid = aim->grid};
    Placed *placed = &part_plan_take(&plan, world, aim->id)->placed;
    Form *form = &placed->form;
    const Vec3 on_sheet = sheet_at(placed, aim->point);
    const int leaf = leaf_at(world_catalog(world), &aim->brick,
                             world_brick_state(world, aim->id, NULL).fittings, aim->point);
    int found = opening_near(form, (Point){on_sheet.x, on_sheet.y}, 1);
    for (int i = 0; leaf && i < form->opening_count; i++)
        found = form->openings[i].leaf == leaf ? i : found;
    if (found >= 0)
        memmove(form->openings + found, form->openings + found + 1,
                (size_t)(--form->opening_count - found) * sizeof(Opening));
    const bool is_removed =
        found >= 0 && part_plan_to_edit(&plan, world, (Paint){0}, NULL, edit, NULL) == ERR_NONE;
    part_plan_free(&plan);
    return is_removed;
}
