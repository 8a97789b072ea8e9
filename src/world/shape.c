#include "world/shape.h"

#include "world/models/finish.h"
#include "world/models/models.h"

#include "world/parts/modelling.h"
#include <string.h>

static const Shape *find_row(const char *asset)
{
    for (size_t i = 0; i < shape_count(); i++)
        if (strcmp(shape_at(i)->asset, asset) == 0)
            return shape_at(i);
    return NULL;
}

static bool is_gate(const char *asset)
{
    return !asset_is_form(asset) && strstr(asset, "Gate") != NULL;
}

static bool is_fixed(const Shape *shape)
{
    return shape->step.x == 0;
}

const Shape *shape_find(const char *asset)
{
    const Shape *shape = find_row(asset);
    return shape || !is_gate(asset) ? shape : find_row(gate_family(asset));
}

Int3 shape_fixed_size(const char *asset)
{
    const Shape *shape = find_row(asset);
    if (shape)
        return shape->size;
    return is_gate(asset) ? gate_size(asset) : int3(5, 5, 6);
}

bool shape_allows_size(const Shape *shape, Int3 half)
{
    if (is_fixed(shape))
        return int3_equal(half, shape->size);
    for (int axis = 0; axis < 3; axis++)
        if (half.axis[axis] < shape->size.axis[axis] || half.axis[axis] % shape->step.axis[axis] != 0)
            return false;
    return true;
}

// With no volume, every shape is the same flat box.
static Geometry *flat_geometry(Int3 half)
{
    Geometry *geometry = NEW(Geometry);
    for (int side = 0; side < SIDE_COUNT; side++)
        array_push(&geometry->faces[DETAIL_FULL], face_of_side(vec3_of(half), (Side)side));
    return geometry;
}

Geometry *shape_geometry(const Shape *shape, Int3 half)
{
    if (shape_is_part(shape)) {
        const Form form = form_of(shape);
        return form_geometry(&form, true);
    }
    if (half.x <= 0 || half.y <= 0 || half.z <= 0)
        return flat_geometry(half);
    if (!shape)
        return geometry_from_model(make_plain_box, half, half);
    return geometry_from_model(shape->model, is_fixed(shape) ? shape->size : half, half);
}

void geometry_destroy(Geometry *geometry)
{
    if (!geometry)
        return;
    for (int detail = 0; detail < DETAIL_COUNT; detail++)
        array_free(&geometry->faces[detail]);
    array_free(&geometry->stud_grids);
    array_free(&geometry->pieces);
    array_free(&geometry->points);
    array_free(&geometry->planes);
    array_free(&geometry->edges);
    free(geometry);
}

Bounds geometry_bounds(const Geometry *geometry)
{
    Bounds bounds = bounds_empty();
    for (Detail detail = 0; detail < DETAIL_COUNT; detail++)
        for (size_t i = 0; i < 4 * geometry->faces[detail].count; i++) {
            const Vec3 corner = geometry->faces[detail].items[i / 4].corners[i % 4];
            bounds = (Bounds){vec3_min(bounds.min, corner), vec3_max(bounds.max, corner)};
        }
    return bounds;
}
