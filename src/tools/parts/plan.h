// tools/parts/plan.h: parts as they would be after a click or a drag. The same plan is previewed and carried
// out.
#pragma once

#include "tools/parts/pattern.h"
#include "world/parts/part.h"
#include "world/query.h"

typedef struct {
    BrickId id; // zero: a new one
    Placed placed;
    bool is_side_effect; // a neighbour whose corner is only cut anew
} PartChange;

typedef struct {
    Vec3 at;
    int32_t value;
    const char *unit; // follows it. NULL: it is a length
} Measure;

// Whose parts a plan may take along. All zero: anybody's.
typedef struct {
    Uuid player;
    bool spares_others, spares_public;
} Licence;

// Points are in the grid's frame. All zero is empty.
typedef struct {
    GridId grid;
    ARRAY(PartChange) changes;
    ARRAY(Vec3) outline; // a line through them shows what is drawn or cut
    ARRAY(Measure) measures;
    bool has_point, is_on_end; // it has snapped to another part's corner
    Vec3 point;
    Error obstacle;
} PartPlan;

void part_plan_free(PartPlan *plan);
// The part of that id, which it adds as it stands if it lacks it. It lasts until the next is added.
PartChange *part_plan_take(PartPlan *plan, const World *world, BrickId id);
// Adds, as side effects, the upright parts that come within `reach` of that point, and have a corner straight
// over or under it.
void part_plan_take_corner(PartPlan *plan, const World *world, Licence licence, Int3 corner, int32_t reach);
void part_plan_mitre(PartPlan *plan, const World *world, Licence licence, Int3 corner);
void part_plan_measure(PartPlan *plan, Vec3 from, Vec3 to);
void part_plan_check(PartPlan *plan); // finds its obstacle, unless it has one

// New parts get that paint, and the composition's components if it is not NULL.
MUST_USE Err part_plan_to_edit(const PartPlan *plan, const World *world, Paint paint,
                               const Composition *composition, Edit *edit, Error *error);

// A wall's ends, or the corners of what has an outline, in the form's frame.
int form_corner_count(const Form *form);
Int3 form_corner(const Form *form, int index);
