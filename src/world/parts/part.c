#include "world/parts/part.h"

#include "world/component_types.h"
#include "world/fields.h"
#include "world/parts/modelling.h"
#include "world/parts/sheet.h"

#include <stdio.h>

Placed placed_of(const Catalog *catalog, const Brick *brick)
{
    Placed placed = {form_of(catalog_kind(catalog, brick->kind)->shape), brick->orientation};
    while (placed.turn / 4 == SIDE_Z_POS && placed.turn != ORIENTATION_UPRIGHT) {
        form_turn(&placed.form);
        placed.turn = orientation_compose(placed.turn, orientation_pointing(SIDE_Z_POS, SIDE_Y_NEG));
    }
    placed.form.origin =
        int3_add(placed.form.origin, orient_int3(orientation_inverse(placed.turn), brick->position));
    return placed;
}

Err placed_brick(const Placed *placed, Catalog *catalog, Brick *brick, Error *error)
{
    Shape *shape;
    Int3 centre;
    TRY(form_shape(&placed->form, &shape, &centre, error));
    const Err result = catalog_add_kind(catalog, shape->asset, &shape->size, &brick->kind, error);
    free(shape);
    brick->position = orient_int3(placed->turn, centre);
    brick->orientation = placed->turn;
    return result;
}

Err part_mirror(Catalog *catalog, Brick *brick, Error *error)
{
    const Form form = form_of(catalog_kind(catalog, brick->kind)->shape);
    Brick image;
    TRY(placed_brick(&(Placed){form_mirrored(&form), ORIENTATION_UPRIGHT}, catalog, &image, error));
    brick->kind = image.kind;
    image.position.x = -image.position.x; // for the caller's mirror to undo
    brick->position = int3_add(brick->position, orient_int3(brick->orientation, image.position));
    return ERR_NONE;
}

Err part_kind_surfaced(Catalog *catalog, const char *surface, KindId *kind, Error *error)
{
    Form form = form_of(catalog_kind(catalog, *kind)->shape);
    FormText text;
    snprintf(form.surface, sizeof form.surface, "%s", surface);
    TRY(form_spell(&form, &text, error));
    return catalog_add_kind(catalog, text.text, &catalog_kind(catalog, *kind)->half, kind, error);
}

Err part_kind_check(const Catalog *catalog, KindId kind, Error *error)
{
    const Kind *row = catalog_kind(catalog, kind);
    Form form;
    Shape *shape;
    Int3 centre;
    TRY(form_read(catalog_text(catalog, row->asset), &form, error));
    TRY(form_shape(&form, &shape, &centre, error));
    bool fits = row->shape;
    for (int axis = 0; axis < 3; axis++) // another machine may round otherwise
        fits &= abs(centre.axis[axis]) <= 1 && abs(shape->size.axis[axis] - row->half.axis[axis]) <= 1;
    free(shape);
    return fits ? ERR_NONE : error_set(error, ERR_INVALID, "that part does not fit its box");
}

LeafPort leaf_port(int leaf)
{
    return (LeafPort){{'b', 'O', 'p', 'e', 'n', (char)('0' + leaf)}};
}

uint8_t leaves_open(const Catalog *catalog, const Fittings *fittings)
{
    const Component *doors = component_called(catalog, fittings, DOORS_COMPONENT);
    unsigned open = 0;
    for (int leaf = 1; doors && leaf <= FORM_MOST_LEAVES; leaf++)
        open |= (unsigned)(value_as_integer(value_field(value_of(doors->data), leaf_port(leaf).text)) != 0)
                << (leaf - 1);
    return (uint8_t)open;
}

static bool piece_is_near(const Geometry *geometry, const ConvexPiece *piece, Vec3 point)
{
    for (const Plane *plane = geometry->planes.items + piece->first_plane;
         plane < geometry->planes.items + piece->first_plane + piece->plane_count; plane++)
        if (vec3_dot(plane->normal, point) > plane->offset + 1)
            return false;
    return true;
}

int leaf_at(const Catalog *catalog, const Brick *brick, const Fittings *fittings, Vec3 point)
{
    if (!brick_is_part(catalog, brick) || !component_called(catalog, fittings, DOORS_COMPONENT))
        return 0;
    point = orient_vec3(orientation_inverse(brick->orientation), vec3_sub(point, vec3_of(brick->position)));
    const Geometry *geometry = catalog_geometry(catalog, brick->kind);
    const uint8_t open = leaves_open(catalog, fittings);
    for (const ConvexPiece *piece = geometry->pieces.items; piece < array_end(&geometry->pieces); piece++)
        if (piece->leaf && leaf_shows(piece->leaf, open) && piece_is_near(geometry, piece, point))
            return abs(piece->leaf);
    const Form form = form_of(catalog_kind(catalog, brick->kind)->shape);
    const Vec3 on_sheet = sheet_locate(&form, point);
    const int opening = opening_near(&form, (Point){on_sheet.x, on_sheet.y}, 1);
    return opening < 0 ? 0 : form.openings[opening].leaf;
}

Fittings *fittings_with_doors(Catalog *catalog, const Form *form, const Fittings *fittings)
{
    bool has_leaves = false;
    for (int i = 0; i < form->opening_count; i++)
        has_leaves |= form->openings[i].leaf != 0;
    Name type;
    if (!has_leaves || component_called(catalog, fittings, DOORS_COMPONENT) ||
        catalog_add_name(catalog, DOORS_COMPONENT, &type, NULL) != ERR_NONE)
        return NULL;
    Fittings *fitted = fittings_copy(fittings);
    few_push(&fitted->components, (Component){type, component_make(DOORS_COMPONENT, value_of(NULL))});
    return fitted;
}
