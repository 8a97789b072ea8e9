#include "support/forms.h"

#include "support/test.h"
#include "world/parts/props.h"
#include "world/parts/sheet.h"

#include <stdio.h>

Form wall_to(int32_t x, int32_t y)
{
    Form form = form_preset(FORM_WALL);
    form.to_x = x;
    form.to_y = y;
    return form;
}

Form form_over(FormKind kind, int32_t length, int32_t width)
{
    Form form = form_preset(kind);
    form.corner_count = 4;
    form.corners[1].x = form.corners[2].x = length;
    form.corners[2].y = form.corners[3].y = width;
    return form;
}

void cut_opening(Form *form, Hole hole, Filling filling, Int2 from, Int2 to)
{
    const int32_t leaf = filling_has_leaf(filling) ? form->opening_count + 1 : 0;
    form->openings[form->opening_count++] = (Opening){hole, filling, leaf, false, 2, {from, to}};
}

// Often concave. Half of them lie on a coarse grid, where edges and corners coincide.
static int random_star(Random *random, Int2 *corners, int most, Point centre, int32_t radius)
{
    const int count = random_between(random, 3, most), grid = random_next(random) & 1 ? 10 : 1;
    const float turn = random_unit(random) * 2 * PI, winding = random_next(random) & 1 ? 1 : -1;
    for (int i = 0; i < count; i++) {
        const double angle = turn + winding * 2 * PI * (float)i / (float)count,
                     reach = random_between(random, radius / 3, radius);
        corners[i] = (Int2){(int32_t)(centre.x + reach * cos(angle)) / grid * grid,
                            (int32_t)(centre.y + reach * sin(angle)) / grid * grid};
    }
    return count;
}

static void add_random_opening(Random *random, Form *form, bool is_filled)
{
    const Polygon plan = sheet_plan(form);
    Point least, most;
    polygon_bounds(&plan, &least, &most);
    const Int2 at = {random_between(random, (int32_t)least.x, (int32_t)most.x) / 10 * 10,
                     random_between(random, (int32_t)least.y, (int32_t)most.y) / 10 * 10};
    Form cut = *form;
    cut_opening(&cut, (Hole)random_between(random, 0, HOLE_COUNT - 1),
                (Filling)random_between(random, 0, is_filled ? FILLING_COUNT - 1 : 0), at,
                (Int2){at.x + 10 * random_between(random, 1, 6), at.y + 10 * random_between(random, 1, 6)});
    Opening *opening = &cut.openings[form->opening_count];
    if (opening->hole == HOLE_POLYGON)
        opening->count = random_star(random, opening->corners, 7, (Point){at.x, at.y}, 35);
    if (form_check(&cut, NULL) == ERR_NONE)
        *form = cut;
}

Form random_form(Random *random, FormKind kind, bool is_filled)
{
    Form form;
    do {
        form = form_preset(kind);
        form.origin = int3(random_between(random, -300, 300), random_between(random, -300, 300),
                           random_between(random, 0, 300));
        for (const FormField *field = form_type(kind)->fields; field->key; field++) {
            const int32_t reach = strstr(field->key, "mitre")                ? 2 * MITRE_UNIT
                                  : strstr("thickness overhang", field->key) ? 14
                                                                             : 360;
            *form_value(&form, field) =
                random_between(random, int_max(field->least, -reach), int_min(field->most, reach));
        }
        if (form_type(kind)->has_corners)
            form.corner_count = random_star(random, form.corners, 9, (Point){0, 0}, 200);
        if (kind == FORM_PROP)
            snprintf(form.prop, sizeof form.prop, "%s",
                     stock_prop_name(random_between(random, 0, stock_prop_count() - 1)));
    } while (form_check(&form, NULL) != ERR_NONE);
    for (int tries = form_type(kind)->has_openings ? random_between(random, 0, 14) : 0; tries--;)
        add_random_opening(random, &form, is_filled);
    return form;
}

Brick part_brick(Catalog *catalog, const Form *form)
{
    Brick brick = {.traits = traits_of((Rgb){200, 180, 160})};
    assert_ok(placed_brick(&(Placed){*form, ORIENTATION_UPRIGHT}, catalog, &brick, &error));
    return brick;
}

BrickId add_part(World *world, GridId grid, const Form *form)
{
    const Brick brick = part_brick(world_catalog(world), form);
    const BrickId id = world_next_brick_id(world);
    Fittings *fittings = fittings_with_doors(world_catalog(world), form, NULL);
    Edit edit = {0};
    edit_add(&edit, grid, &brick);
    if (fittings)
        edit_fit(&edit, id, fittings);
    assert_ok(world_apply(world, &edit, NULL, &error));
    fittings_release(fittings);
    edit_free(&edit);
    return id;
}
