#include "net/ghost.h"

#include "base/hash.h"
#include "world/limits.h"

enum { SHAPE_BITS = 16, ORIENTATION_BITS = 5, USUAL_HALF_BITS = 4, USUAL_PLACE_BITS = 7 };

static bool is_within(Int3 point, int32_t least, int32_t most)
{
    return box_touches((Box){point, point}, (Box){int3(least, least, least), int3(most, most, most)});
}

bool ghost_can_travel(const GhostBrick *ghost)
{
    return ghost->shape && ghost->grid && ghost->orientation < ORIENTATION_COUNT &&
           is_within(ghost->position, -LIMIT_COORDINATE, LIMIT_COORDINATE) &&
           is_within(ghost->half, 0, GHOST_MAX_HALF) && shape_allows_size(ghost->shape, ghost->half);
}

bool ghost_is_within_reach(const GhostBrick *ghost, const World *world, Vec3 feet)
{
    if (!ghost->shape || !world_grid(world, ghost->grid))
        return false;
    const Vec3 centre = pose_apply(world_grid_pose(world, ghost->grid), vec3_of(ghost->position));
    return vec3_length(vec3_sub(centre, feet)) <= GHOST_MAX_DISTANCE;
}

bool ghost_looks_equal(const GhostBrick *a, const GhostBrick *b)
{
    return a->shape == b->shape && int3_equal(a->half, b->half) && a->orientation == b->orientation &&
           a->color.r == b->color.r && a->color.g == b->color.g && a->color.b == b->color.b;
}

bool ghost_places_equal(const GhostBrick *a, const GhostBrick *b)
{
    return a->grid == b->grid && int3_equal(a->position, b->position);
}

uint16_t ghost_shape_number(const Shape *shape)
{
    return (uint16_t)hash_text(shape->asset);
}

static const Shape *shape_of_number(uint32_t number)
{
    for (size_t i = 0; i < shape_count(); i++)
        if (ghost_shape_number(shape_at(i)) == number)
            return shape_at(i);
    return NULL;
}

void put_ghost_look(BitEncoder *out, const GhostBrick *ghost)
{
    if (!put_flag(out, ghost->shape))
        return;
    put_bits(out, ghost_shape_number(ghost->shape), SHAPE_BITS);
    for (int axis = 0; axis < 3; axis++)
        put_number(out, (uint32_t)ghost->half.axis[axis], USUAL_HALF_BITS);
    put_bits(out, ghost->orientation, ORIENTATION_BITS);
    put_bits(out, (uint32_t)ghost->color.r << 16 | (uint32_t)ghost->color.g << 8 | ghost->color.b, 24);
}

void take_ghost_look(BitDecoder *in, GhostBrick *ghost)
{
    if (!take_flag(in))
        return;
    GhostBrick look = {shape_of_number(take_bits(in, SHAPE_BITS)), .position = ghost->position,
                       .grid = ghost->grid};
    for (int axis = 0; axis < 3; axis++)
        look.half.axis[axis] = (int32_t)take_unsigned(in, USUAL_HALF_BITS, GHOST_MAX_HALF, "a ghost's size");
    look.orientation = (Orientation)take_bits(in, ORIENTATION_BITS);
    look.color = rgb_hex(take_bits(in, 24));
    bits_require(in, look.orientation < ORIENTATION_COUNT, "a ghost's orientation");
    if (look.shape && bits_require(in, shape_allows_size(look.shape, look.half), "a ghost's size"))
        *ghost = look;
}

void put_ghost_place(BitEncoder *out, const GhostBrick *ghost, Int3 near)
{
    put_number(out, ghost->grid - GRID_MAIN, 0);
    const Int3 way = ghost->grid == GRID_MAIN ? int3_sub(ghost->position, near) : ghost->position;
    for (int axis = 0; axis < 3; axis++)
        put_signed(out, way.axis[axis], USUAL_PLACE_BITS);
}

void take_ghost_place(BitDecoder *in, GhostBrick *ghost, Int3 near)
{
    ghost->grid = GRID_MAIN + take_unsigned(in, 0, UINT32_MAX - GRID_MAIN, "a ghost's grid");
    Int3 way;
    for (int axis = 0; axis < 3; axis++)
        way.axis[axis] = take_signed(in, USUAL_PLACE_BITS, 2 * LIMIT_COORDINATE, "a ghost's place");
    ghost->position = ghost->grid == GRID_MAIN ? int3_add(near, way) : way;
    bits_require(in, is_within(ghost->position, -LIMIT_COORDINATE, LIMIT_COORDINATE), "a ghost's place");
}
