#include "game/village/plot.h"

#include "world/parts/mitres.h"
#include "world/parts/part.h"
#include "world/parts/props.h"
#include "world/parts/surfaces.h"

#include <stdio.h>

static void insist(Err result, const Error *error)
{
    if (result == ERR_NONE)
        return;
    fprintf(stderr, "brickyard: a built-in house is wrong: %s\n", error->message);
    abort();
}

static Int3 plot_point(const Plot *plot, int32_t x, int32_t y, int32_t z)
{
    const double turn = plot->yaw * FULL_TURN / 360;
    return int3_add(plot->origin, int3((int32_t)lround(x * cos(turn) - y * sin(turn)),
                                       (int32_t)lround(x * sin(turn) + y * cos(turn)), z));
}

Form plot_wall(const Plot *plot, Int2 from, Int2 to, int32_t z)
{
    Form wall = form_preset(FORM_WALL);
    const Int3 end = plot_point(plot, to.x, to.y, z);
    wall.origin = plot_point(plot, from.x, from.y, z);
    wall.to_x = end.x - wall.origin.x;
    wall.to_y = end.y - wall.origin.y;
    return wall;
}

Form plot_polygon(const Plot *plot, FormKind kind, const Int2 *corners, int count, int32_t z)
{
    Form form = form_preset(kind);
    form.origin = plot_point(plot, corners[0].x, corners[0].y, z);
    for (; form.corner_count < count; form.corner_count++) {
        const Int3 at = int3_sub(
            plot_point(plot, corners[form.corner_count].x, corners[form.corner_count].y, z), form.origin);
        form.corners[form.corner_count] = (Int2){at.x, at.y};
    }
    return form;
}

void form_set_surface(Form *form, const char *surface)
{
    snprintf(form->surface, sizeof form->surface, "%s", surface);
}

void form_try_opening(Form *form, Hole hole, Filling filling, Int2 from, Int2 to)
{
    (void)!form_add_opening(form, (Opening){hole, filling, .count = 2, .corners = {from, to}}, NULL);
}

static void add_components(Plot *plot, BrickId id, Fittings *fittings)
{
    Error error;
    for (size_t i = 0; fittings && i < fittings->components.count; i++)
        insist(builder_add_component(plot->builder, id, fittings->components.items[i], &error), &error);
    fittings_release(fittings);
}

BrickId plot_add(Plot *plot, const Form *form, uint32_t color)
{
    Catalog *catalog = builder_catalog(plot->builder);
    Brick brick = {
        .traits = traits_of(color ? rgb_hex(color) : stock_surface_color(stock_surface_find(form->surface)))};
    BrickId id;
    Error error;
    insist(placed_brick(&(Placed){*form, ORIENTATION_UPRIGHT}, catalog, &brick, &error), &error);
    insist(builder_add_brick(plot->builder, GRID_MAIN, &brick, &id, &error), &error);
    add_components(plot, id, fittings_with_doors(catalog, form, NULL));
    return id;
}

void plot_add_prop(Plot *plot, const char *name, Int3 at, int32_t yaw)
{
    const Composition *composition = pack_composition_of(plot->compositions, name);
    Form form = prop_form(&(Packs){0}, name);
    form.origin = plot_point(plot, at.x, at.y, at.z);
    form.yaw = within_half_turn(plot->yaw + yaw);
    form.hearth = composition ? composition->hearth : form.hearth;
    const Rgb color = stock_prop_color(stock_prop_find(name));
    const BrickId id = plot_add(plot, &form, (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b);
    Fittings *fittings = NULL;
    Error error;
    if (composition)
        insist(composition_fittings(composition, builder_catalog(plot->builder), &fittings, &error), &error);
    add_components(plot, id, fittings);
}

BrickId plot_add_walls(Plot *plot, Form *walls, size_t count, uint32_t color)
{
    for (size_t i = 0; i < count; i++)
        walls_mitre((Form *[]){&walls[i], &walls[(i + 1) % count]}, 2, wall_end(&walls[i], 1));
    BrickId last = 0;
    for (size_t i = 0; i < count; i++)
        last = plot_add(plot, &walls[i], color);
    return last;
}
