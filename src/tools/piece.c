#include "tools/piece.h"

#include "base/text.h"
#include "base/words.h"

#include "world/gears.h"
#include "world/parts/form.h"
#include "world/parts/props.h"
#include <stdio.h>
#include <string.h>

enum { STUD = 10, PLATE = 4, BRICK = 12, MICRO = 2 };

static bool is_micro(const Piece *piece)
{
    if (piece->prefab) { // it has no studs to go by
        const Pivots *pivots = &piece->prefab->pivots;
        const Box base = pivots->of[PIVOT_BOTTOM_STUDS];
        return (base.max.x - base.min.x) % STUD != 0 || (base.max.y - base.min.y) % STUD != 0;
    }
    if (piece->is_resizable && piece->shape)
        return piece->shape->step.x == 1 && piece->shape->step.y == 1;
    return 2 * piece->half.x % STUD != 0 && 2 * piece->half.y % STUD != 0;
}

Piece piece_of_shape(const Shape *shape)
{
    Piece piece = {shape->asset, shape, shape->size, shape->step.x > 0, ORIENTATION_UPRIGHT, .prefab = NULL};
    if (strcmp(shape->asset, CHASSIS_ASSET) == 0)
        piece.half = int3(4 * STUD, 2 * STUD, BRICK / 2);
    if (strcmp(shape->asset, "B_Seat") == 0) // it faces along a chassis
        piece.orientation = orientation_pointing(SIDE_Z_POS, SIDE_Y_NEG);
    const GearForm form = gear_form_of(shape->asset);
    if (form == GEAR_AXLE || form == GEAR_RACK) {
        piece.half.axis[form == GEAR_AXLE ? 2 : 0] = form == GEAR_AXLE ? STUD : 2 * STUD;
        return piece;
    }
    const bool is_thin = shape->step.z == 1; // a dish or a rail, whose height is best left alone
    const Int3 wanted = is_micro(&piece) ? int3(5, 5, 5) : int3(STUD, STUD, is_thin ? 0 : BRICK / 2);
    for (int axis = 0; axis < 3; axis++)
        while (shape->step.axis[axis] > 0 && piece.half.axis[axis] < wanted.axis[axis])
            piece.half.axis[axis] += shape->step.axis[axis];
    return piece;
}

Piece piece_of_brick(const Catalog *catalog, const Brick *brick)
{
    const Kind *kind = catalog_kind(catalog, brick->kind);
    return (Piece){catalog_text(catalog, kind->asset),
                   kind->shape,
                   kind->half,
                   kind->is_resizable,
                   brick->orientation,
                   .prefab = NULL};
}

Piece piece_of_prefab(const Prefab *prefab)
{
    return (Piece){.asset = "",
                   .half = prefab->pivots.of[PIVOT_BOUNDS].max,
                   .orientation = ORIENTATION_UPRIGHT,
                   .prefab = prefab};
}

Box piece_box(const Piece *piece, Int3 position)
{
    if (piece->prefab)
        return shift_box((Shift){false, piece->orientation, position},
                         piece->prefab->pivots.of[PIVOT_BOUNDS]);
    return box_around(position, orient_extents(piece->orientation, piece->half));
}

Err piece_add(const Piece *piece, const World *world, GridId grid, Int3 position, Traits traits, Edit *edit,
              Error *error)
{
    if (piece->prefab)
        return world_paste(world, piece->prefab->world, grid,
                           prefab_shift(piece->prefab, piece->orientation, position), edit, error);
    Brick brick = {.position = position, .traits = traits, .orientation = piece->orientation};
    TRY(piece_kind(piece, world_catalog(world), &brick.kind, error));
    edit_add(edit, grid, &brick);
    return ERR_NONE;
}

Err piece_kind(const Piece *piece, Catalog *catalog, KindId *out, Error *error)
{
    return catalog_add_kind(catalog, piece->asset, piece->is_resizable ? &piece->half : NULL, out, error);
}

void piece_rotate(Piece *piece)
{
    piece->orientation = (Orientation)((piece->orientation & ~3) | ((piece->orientation + 1) & 3));
}

void piece_reorient(Piece *piece)
{
    // Round the four walls, then upside down, then upright again.
    static const Side next[SIDE_COUNT] = {
        [SIDE_Z_POS] = SIDE_X_POS, [SIDE_X_POS] = SIDE_Y_POS, [SIDE_Y_POS] = SIDE_X_NEG,
        [SIDE_X_NEG] = SIDE_Y_NEG, [SIDE_Y_NEG] = SIDE_Z_NEG, [SIDE_Z_NEG] = SIDE_Z_POS,
    };
    piece->orientation = (Orientation)(next[piece->orientation / 4] * 4 + piece->orientation % 4U);
    piece->is_pointed = true;
}

Err piece_resize(Piece *piece, int axis, int steps, Error *error)
{
    const Shape *shape = piece->shape;
    if (!piece_has_sizes(piece))
        return error_set(error, ERR_INVALID,
                         piece->prefab ? _("a prefab comes in one size") : _("this brick comes in one size"));
    // A brick picked from a file may have any size; resizing brings it back to those allowed.
    Int3 half = piece->half;
    for (int each = 0; each < 3; each++) {
        const int32_t step = int_max(shape->step.axis[each], 1);
        half.axis[each] = int_max(half.axis[each] / step * step, shape->size.axis[each]);
    }
    half.axis[axis] += steps * shape->step.axis[axis];
    if (int3_equal(half, piece->half) || !shape_allows_size(shape, half) ||
        (steps > 0 && half.axis[axis] > PIECE_MAX_HALF))
        return error_set(error, ERR_LIMIT,
                         steps > 0 ? _("this brick gets no larger that way")
                                   : _("this brick gets no smaller that way"));
    piece->half = half;
    return ERR_NONE;
}

int piece_axis_as_seen(const Piece *piece, Quat grid_rotation, float yaw, Dimension dimension)
{
    const Quat to_piece = quat_inverse(quat_mul(grid_rotation, orientation_quat(piece->orientation)));
    const int up = (int)side_nearest(quat_rotate(to_piece, vec3(0, 0, 1))) / 2;
    if (dimension == DIMENSION_HEIGHT)
        return up;
    const Vec3 ahead = quat_rotate(to_piece, vec3(cosf(yaw), sinf(yaw), 0));
    const int first = (up + 1) % 3, second = (up + 2) % 3;
    const bool is_first_ahead = fabsf(ahead.axis[first]) >= fabsf(ahead.axis[second]);
    return is_first_ahead == (dimension == DIMENSION_LENGTH) ? first : second;
}

Int3 piece_pitch(const Piece *piece)
{
    return is_micro(piece) ? int3(MICRO, MICRO, MICRO) : int3(STUD, STUD, PLATE);
}

static void name_part(const Shape *shape, char out[PIECE_NAME_BYTES])
{
    const Form form = form_of(shape);
    const int stock = stock_prop_find(form.prop);
    snprintf(out, PIECE_NAME_BYTES, "%s",
             stock != STOCK_PROP_NONE ? _(stock_prop_title(stock))
             : *form.prop             ? form.prop
                                      : _(shape->title));
}

void piece_name(const Piece *piece, char out[PIECE_NAME_BYTES])
{
    if (piece->prefab) {
        const char *file = piece->prefab->file, *dot = strrchr(file, '.'), *slash = strrchr(file, '/');
        const char *stem = slash ? slash + 1 : file;
        const uint64_t count = world_brick_count(piece->prefab->world);
        if (dot > stem)
            snprintf(out, PIECE_NAME_BYTES, "%.*s", (int)(dot - stem), stem);
        else
            snprintf(out, PIECE_NAME_BYTES, PLURAL("Copy of %d brick", "Copy of %d bricks", count),
                     (int)count);
        text_make_printable(out); // the cut may have split a character
        return;
    }
    const char *title = piece->shape ? _(piece->shape->title) : piece->asset;
    const Int3 size = int3_scale(piece->half, 2);
    if (shape_is_part(piece->shape))
        name_part(piece->shape, out);
    else if (!piece->is_resizable)
        snprintf(out, PIECE_NAME_BYTES, "%s", title);
    else if (is_micro(piece))
        snprintf(out, PIECE_NAME_BYTES, "%s %d × %d × %d", title, piece->half.x, piece->half.y,
                 piece->half.z);
    else if (size.z == BRICK)
        snprintf(out, PIECE_NAME_BYTES, "%s %g × %g", title, size.x / (double)STUD, size.y / (double)STUD);
    else if (size.z % BRICK == 0)
        snprintf(out, PIECE_NAME_BYTES, _("%s %g × %g, %d bricks high"), title, size.x / (double)STUD,
                 size.y / (double)STUD, size.z / BRICK);
    else
        snprintf(out, PIECE_NAME_BYTES,
                 PLURAL("%s %g × %g, %g plate high", "%s %g × %g, %g plates high", size.z == PLATE ? 1 : 2),
                 title, size.x / (double)STUD, size.y / (double)STUD, size.z / (double)PLATE);
}
