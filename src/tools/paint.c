#include "tools/paint.h"

#include "base/words.h"
#include "tools/selection.h"

#include "world/parts/part.h"
#include <string.h>

Rgb paint_srgb(Paint paint)
{
    return paint.is_linear ? rgb_to_srgb(paint.color) : paint.color;
}

Paint paint_of_brick(const Catalog *catalog, const Brick *brick)
{
    const Traits *traits = &brick->traits;
    Paint paint = {traits->color, traits->flags & BRICK_LINEAR_COLOR, traits_look(traits), traits->intensity,
                   .has_surface = brick_is_part(catalog, brick)};
    if (paint.has_surface) {
        const Form form = form_of(catalog_kind(catalog, brick->kind)->shape);
        memcpy(paint.surface, form.surface, sizeof paint.surface);
    }
    return paint;
}

Traits paint_onto(Paint paint, Traits traits)
{
    traits.color = paint.color;
    traits.material = paint.material;
    traits.intensity = paint.intensity;
    traits.flags = (uint16_t)((traits.flags & ~(BRICK_LINEAR_COLOR | BRICK_LOW_ALPHA)) |
                              (paint.is_linear ? BRICK_LINEAR_COLOR : 0));
    return traits;
}

void paint_brick(Paint paint, Catalog *catalog, BrickId id, Brick brick, Edit *edit)
{
    const Brick before = brick;
    brick.traits = paint_onto(paint, before.traits);
    if (paint.has_surface && brick_is_part(catalog, &brick) &&
        part_kind_surfaced(catalog, paint.surface, &brick.kind, NULL) != ERR_NONE)
        brick.kind = before.kind;
    if (brick.kind != before.kind || memcmp(&brick.traits, &before.traits, sizeof(Traits)) != 0)
        edit_change(edit, id, &brick);
}

static bool looks_alike(const Catalog *catalog, const Brick *start, const Brick *other)
{
    const Paint a = paint_of_brick(catalog, start), b = paint_of_brick(catalog, other);
    return memcmp(&a.color, &b.color, sizeof a.color) == 0 && a.is_linear == b.is_linear &&
           a.material == b.material && strcmp(a.surface, b.surface) == 0;
}

Err paint_fill(Paint paint, const World *world, BrickId start, Edit *edit, Error *error)
{
    Selection patch = {0};
    const bool is_whole = select_connected(world, start, looks_alike, &patch);
    PlaceList places = part_places(world, &patch.part);
    for (size_t i = 0; i < places.count && is_whole; i++)
        paint_brick(paint, world_catalog(world), places.items[i].cell->ids[places.items[i].row],
                    cell_brick(places.items[i].cell, places.items[i].row), edit);
    array_free(&places);
    selection_free(&patch);
    return is_whole
               ? ERR_NONE
               : error_set(error, ERR_LIMIT, _("one fill paints at most %d bricks"), SELECTION_MAX_BRICKS);
}
