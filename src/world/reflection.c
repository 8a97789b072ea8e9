#include "world/reflection.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/text.h"

#include <string.h>

#define TWIN_SUFFIX "Inverted"

// Mirrors that are their own inverses: what becomes of X, Y and Z. Those that keep the top come first.
static const Side mirrors[][3] = {
    {SIDE_X_POS, SIDE_Y_NEG, SIDE_Z_POS}, {SIDE_X_NEG, SIDE_Y_POS, SIDE_Z_POS},
    {SIDE_Y_POS, SIDE_X_POS, SIDE_Z_POS}, {SIDE_Y_NEG, SIDE_X_NEG, SIDE_Z_POS},
    {SIDE_X_POS, SIDE_Y_POS, SIDE_Z_NEG}, {SIDE_Z_POS, SIDE_Y_POS, SIDE_X_POS},
    {SIDE_Z_NEG, SIDE_Y_POS, SIDE_X_NEG}, {SIDE_X_POS, SIDE_Z_POS, SIDE_Y_POS},
    {SIDE_X_POS, SIDE_Z_NEG, SIDE_Y_NEG},
};

// The turn that, after that mirror, leaves only X negated.
static Orientation turn_after(const Side mirror[3])
{
    Orientation turn = 0;
    while (orient_side(turn, mirror[0]) != SIDE_X_NEG || orient_side(turn, mirror[1]) != SIDE_Y_POS)
        turn++;
    return turn;
}

Int3 reflection_half(Reflection reflection, Int3 half)
{
    return orient_extents(orientation_inverse(reflection.turn), half);
}

Vec3 reflection_point(Reflection reflection, Vec3 point)
{
    return orient_vec3(orientation_inverse(reflection.turn), vec3(-point.x, point.y, point.z));
}

static uint64_t corner_key(Vec3 point, uint8_t surface)
{
    const float steps = 7.3F; // to a unit, and odd, so that few corners lie where rounding is in doubt
    const Int3 rounded = int3((int32_t)lroundf(point.x * steps), (int32_t)lroundf(point.y * steps),
                              (int32_t)lroundf(point.z * steps));
    return hash_join(int3_key(rounded), surface);
}

// The share of the corners of `geometry` that the image has too.
static float likeness(const Geometry *geometry, Reflection reflection, Int3 half)
{
    Geometry *image = shape_geometry(reflection.shape, reflection_half(reflection, half));
    Map corners = {0};
    for (size_t i = 0; i < image->faces[DETAIL_FULL].count; i++) {
        const Face *face = &image->faces[DETAIL_FULL].items[i];
        for (int corner = 0; corner < 4; corner++)
            map_put(&corners, corner_key(orient_vec3(reflection.turn, face->corners[corner]), face->surface),
                    0);
    }
    size_t shared = 0;
    const size_t faces = geometry->faces[DETAIL_FULL].count;
    for (size_t i = 0; i < 4 * faces; i++) {
        const Face *face = &geometry->faces[DETAIL_FULL].items[i / 4];
        const Vec3 at = face->corners[i % 4];
        shared += map_get(&corners, corner_key(vec3(-at.x, at.y, at.z), face->surface)) != MAP_NONE;
    }
    map_free(&corners);
    geometry_destroy(image);
    return faces ? (float)shared / (float)(4 * faces) : 1;
}

static const Shape *twin_of(const Shape *shape)
{
    const size_t length = strlen(shape->asset);
    char *asset = text_ends_with_any_case(shape->asset, TWIN_SUFFIX)
                      ? text_from_bytes(shape->asset, length - strlen(TWIN_SUFFIX))
                      : text_format("%s" TWIN_SUFFIX, shape->asset);
    const Shape *twin = shape_find(asset);
    free(asset);
    return twin;
}

// Every size of the one must give a size of the other.
static bool keeps_sizes(const Shape *shape, Reflection reflection)
{
    return int3_equal(reflection_half(reflection, shape->size), reflection.shape->size) &&
           int3_equal(reflection_half(reflection, shape->step), reflection.shape->step);
}

Reflection shape_reflection(const Shape *shape)
{
    Reflection best = {shape, turn_after(mirrors[0]), true};
    if (!shape)
        return best;
    // Different on each axis, so that no likeness is by chance.
    const Int3 half = int3_add(shape->size, int3(2 * shape->step.x, 4 * shape->step.y, 7 * shape->step.z));
    Geometry *geometry = shape_geometry(shape, half);
    const Shape *const candidates[] = {shape, twin_of(shape)};
    float most = -1;
    for (size_t i = 0; i < COUNT_OF(candidates) * COUNT_OF(mirrors) && most < 1; i++) {
        const Side *mirror = mirrors[i % COUNT_OF(mirrors)];
        const Reflection tried = {candidates[i / COUNT_OF(mirrors)], turn_after(mirror), false};
        if (!tried.shape || !keeps_sizes(shape, tried))
            continue;
        const float share = likeness(geometry, tried, half);
        // Only an exact image is worth another shape, or lying on its side.
        if (share > most && (share == 1 || (tried.shape == shape && mirror[2] == SIDE_Z_POS))) {
            most = share;
            best = tried;
        }
    }
    geometry_destroy(geometry);
    best.is_exact = most == 1;
    return best;
}
