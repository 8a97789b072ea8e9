#include "tools/parts/plan.h"

#include "world/parts/mitres.h"
#include "world/survey.h"
#include "world/uuid.h"

enum { MOST_CHANGES = 64 };

void part_plan_free(PartPlan *plan)
{
    array_free(&plan->changes);
    array_free(&plan->outline);
    array_free(&plan->measures);
    *plan = (PartPlan){0};
}

int form_corner_count(const Form *form)
{
    return form_field(form->kind, "to_x") ? 2 : form->corner_count;
}

Int3 form_corner(const Form *form, int index)
{
    return form->corner_count
               ? int3_add(form->origin, int3(form->corners[index].x, form->corners[index].y, 0))
               : wall_end(form, index);
}

PartChange *part_plan_take(PartPlan *plan, const World *world, BrickId id)
{
    for (size_t i = 0; i < plan->changes.count; i++)
        if (plan->changes.items[i].id == id)
            return &plan->changes.items[i];
    const Brick brick = world_brick_state(world, id, NULL).brick;
    array_push(&plan->changes, (PartChange){id, placed_of(world_catalog(world), &brick), true});
    return array_end(&plan->changes) - 1;
}

static bool has_corner(const Placed *placed, Int3 corner)
{
    for (int i = 0; placed->turn == ORIENTATION_UPRIGHT && i < form_corner_count(&placed->form); i++) {
        const Int3 own = form_corner(&placed->form, i);
        if (own.x == corner.x && own.y == corner.y)
            return true;
    }
    return false;
}

void part_plan_take_corner(PartPlan *plan, const World *world, Licence licence, Int3 corner, int32_t reach)
{
    const Catalog *catalog = world_catalog(world);
    PlaceList near = {0};
    world_find_bricks(world, plan->grid, box_around(corner, int3(1, 1, reach + 1)), &near);
    for (const BrickPlace *place = near.items; place < array_end(&near) && plan->changes.count < MOST_CHANGES;
         place++) {
        const Brick brick = cell_brick(place->cell, place->row);
        const Uuid owner = catalog_owner(catalog, brick.traits.owner)->id;
        if (!brick_is_part(catalog, &brick) ||
            (uuid_is_nobody(owner) ? licence.spares_public
                                   : licence.spares_others && !uuid_equal(owner, licence.player)))
            continue;
        const Placed placed = placed_of(catalog, &brick);
        if (has_corner(&placed, corner))
            part_plan_take(plan, world, place->cell->ids[place->row]);
    }
    array_free(&near);
}

void part_plan_mitre(PartPlan *plan, const World *world, Licence licence, Int3 corner)
{
    part_plan_take_corner(plan, world, licence, corner, 0);
    ARRAY(Form *) walls = {0};
    for (PartChange *each = plan->changes.items; each < array_end(&plan->changes); each++)
        if (each->placed.turn == ORIENTATION_UPRIGHT)
            array_push(&walls, &each->placed.form);
    walls_mitre(walls.items, walls.count, corner);
    array_free(&walls);
}

void part_plan_measure(PartPlan *plan, Vec3 from, Vec3 to)
{
    array_push(&plan->measures,
               (Measure){vec3_lerp(from, to, 0.5F), (int32_t)lroundf(vec3_length(vec3_sub(to, from))), NULL});
}

void part_plan_check(PartPlan *plan)
{
    FormText text;
    for (size_t i = 0; i < plan->changes.count && !plan->obstacle.code; i++)
        if (form_check(&plan->changes.items[i].placed.form, &plan->obstacle) == ERR_NONE)
            (void)!form_spell(&plan->changes.items[i].placed.form, &text, &plan->obstacle);
}

static bool is_as_it_was(const Catalog *catalog, const Brick *brick, const Placed *placed)
{
    const Placed old = placed_of(catalog, brick);
    FormText before, after;
    return form_spell(&old.form, &before, NULL) == ERR_NONE &&
           form_spell(&placed->form, &after, NULL) == ERR_NONE && strcmp(before.text, after.text) == 0;
}

static Err revise(const PartChange *revision, const World *world, Edit *edit, Error *error)
{
    Catalog *catalog = world_catalog(world);
    BrickState state = world_brick_state(world, revision->id, NULL);
    if (!state.exists || is_as_it_was(catalog, &state.brick, &revision->placed))
        return ERR_NONE;
    TRY(placed_brick(&revision->placed, catalog, &state.brick, error));
    edit_change(edit, revision->id, &state.brick);
    Fittings *fitted = fittings_with_doors(catalog, &revision->placed.form, state.fittings);
    if (fitted)
        edit_fit(edit, revision->id, fitted);
    fittings_release(fitted);
    return ERR_NONE;
}

Err part_plan_to_edit(const PartPlan *plan, const World *world, Paint paint, const Composition *composition,
                      Edit *edit, Error *error)
{
    if (plan->obstacle.code)
        return error_set(error, plan->obstacle.code, "%s", plan->obstacle.message);
    Err result = ERR_NONE;
    BrickId name = EDIT_FIRST_NAME;
    for (const PartChange *each = plan->changes.items; each < array_end(&plan->changes) && !result; each++) {
        if (each->id) {
            result = revise(each, world, edit, error);
            continue;
        }
        Brick brick = {.traits = paint_onto(paint, traits_of(paint.color))};
        Fittings *fittings = NULL;
        result = placed_brick(&each->placed, world_catalog(world), &brick, error);
        result = result || !composition
                     ? result
                     : composition_fittings(composition, world_catalog(world), &fittings, error);
        edit_add(edit, plan->grid, &brick);
        if (fittings)
            edit_fit(edit, name, fittings);
        fittings_release(fittings);
        name++;
    }
    if (result)
        edit_free(edit);
    return result;
}
