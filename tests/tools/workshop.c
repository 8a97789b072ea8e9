#include "workshop.h"

Piece piece_of(const char *asset, int32_t x, int32_t y, int32_t z)
{
    Piece piece = piece_of_shape(shape_find(asset));
    piece.half = int3(x, y, z);
    return piece;
}

Piece plain(int32_t x, int32_t y, int32_t z)
{
    return piece_of("PB_DefaultBrick", x, y, z);
}

BrickId put(World *world, GridId grid, Piece piece, Int3 position)
{
    Brick brick = {position, 0, traits_of(rgb_hex(0x336699)), piece.orientation};
    assert_ok(piece_kind(&piece, world_catalog(world), &brick.kind, &error));
    return place_brick(world, grid, brick);
}

Sight look(const World *world, Vec3 from, Vec3 at)
{
    const Ray ray = {from, vec3_normalize(vec3_sub(at, from))};
    return (Sight){world, aim_along(world, ray, TOOL_REACH, BRICK_VISIBLE), .body = bounds_empty()};
}

Sight look_down(const World *world, float x, float y)
{
    return look(world, vec3(x, y, 500), vec3(x, y, 0));
}

Piece random_piece(Random *random, size_t shape, Orientation orientation)
{
    Piece piece = piece_of_shape(shape_at(shape));
    for (int axis = 0; axis < 3; axis++)
        if (piece_resize(&piece, axis, random_between(random, 1, 2), NULL) != ERR_NONE)
            break;
    piece.orientation = orientation;
    return piece;
}

Vec3 random_point(Random *random, Vec3 centre, Vec3 half)
{
    for (int axis = 0; axis < 3; axis++)
        centre.axis[axis] += (2 * random_unit(random) - 1) * half.axis[axis];
    return centre;
}

void apply(World *world, Edit *edit)
{
    assert_ok(world_apply(world, edit, &(EditOptions){.allow_own_overlaps = true}, &error));
    edit_free(edit);
}

void select_all(Selector *selector, const World *world)
{
    selector_clear(selector);
    assert_true(select_box(world, GRID_MAIN, box_grow((Box){0}, LIMIT_COORDINATE), &selector->kept));
    selector_review(selector, world);
}

void shift_selection(Selector *selector, World *world, Shift shift)
{
    Edit edit = {0};
    assert_ok(selector_shift(selector, world, shift, &edit, &error));
    apply(world, &edit);
    selector_review(selector, world);
}
