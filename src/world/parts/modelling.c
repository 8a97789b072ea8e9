#include "world/parts/modelling.h"

#include "world/parts/surfaces.h"

static void (*const models[FORM_KIND_COUNT])(Modeller *m, const Form *form) = {
    [FORM_WALL] = make_sheet,
    [FORM_FLOOR] = make_sheet,
    [FORM_ROOF] = make_sheet,
    [FORM_STAIRS] = make_stairs,
    [FORM_CURVED_STAIRS] = make_winding_stairs,
    [FORM_SPIRAL_STAIRS] = make_winding_stairs,
    [FORM_SPINNER] = make_spinner,
    [FORM_PROP] = make_prop,
};

void model_dress(Modeller *m, uint32_t color, MaterialId material, const char *surface)
{
    m->pen.dress = (Dress){true, rgb_hex(color), material, (uint8_t)(stock_surface_find(surface) + 1),
                           m->pen.dress.leaf};
}

Geometry *form_geometry(const Form *form, bool is_solid)
{
    Geometry *geometry = NEW(Geometry);
    for (Detail detail = 0; detail < DETAIL_COUNT; detail++) {
        Modeller m = modeller_unboxed(geometry, detail);
        m.pen.is_solid = true;
        m.skips_pieces = !is_solid;
        models[form->kind](&m, form);
    }
    if (geometry->faces[DETAIL_FAR].count >= geometry->faces[DETAIL_FULL].count)
        array_free(&geometry->faces[DETAIL_FAR]);
    return geometry;
}

static Box box_of(const Form *form)
{
    Geometry *geometry = form_geometry(form, false);
    const Bounds bounds = geometry_bounds(geometry);
    geometry_destroy(geometry);
    const Vec3 rounding = vec3(0.003F, 0.003F, 0.003F);
    return bounds_is_empty(bounds)
               ? (Box){0}
               : box_enclosing((Bounds){vec3_add(bounds.min, rounding), vec3_sub(bounds.max, rounding)});
}

static Shape *shape_named(const char *asset, FormKind kind, Int3 half)
{
    Shape *shape = mem_alloc(1, sizeof(Shape) + strlen(asset) + 1);
    *shape =
        (Shape){memcpy(shape + 1, asset, strlen(asset) + 1), form_type(kind)->title, half, .model = NULL};
    return shape;
}

Err form_shape(const Form *form, Shape **out, Int3 *centre, Error *error)
{
    TRY(form_check(form, error));
    Form moved = *form;
    moved.origin = int3(0, 0, 0); // floats are coarse far out
    const Box box = box_of(&moved);
    Int3 half;
    for (int axis = 0; axis < 3; axis++) // a spare unit goes on top, so that it still rests on the ground
        half.axis[axis] = int_max((box.max.axis[axis] - box.min.axis[axis] + 1) / 2, 1);
    moved.origin = int3_scale(int3_add(box.min, half), -1);
    FormText text;
    TRY(form_spell(&moved, &text, error));
    *centre = int3_sub(form->origin, moved.origin);
    *out = shape_named(text.text, form->kind, half);
    return ERR_NONE;
}

Shape *form_shape_of_asset(const char *asset, Int3 half)
{
    Form form;
    return form_read(asset, &form, NULL) == ERR_NONE ? shape_named(asset, form.kind, half) : NULL;
}
