#include "game/village/kit.h"

#include "world/component_types.h"
#include <assert.h>

const Bond BRICKS = {"PB_DefaultBrick", 4, 2, 3};
const Bond SMALL_BRICKS = {"PB_DefaultBrick", 2, 2, 3};
const Bond PLATES = {"PB_DefaultBrick", 6, 4, 1};
const Bond TILES = {"PB_DefaultSmoothTile", 6, 2, 1};
const Bond COBBLES = {"PB_DefaultTile", 3, 2, 1};

// The cells that can be built in: this many either way from the origin, and upward.
enum { REACH = 256, CEILING = 256 };

static const Int3 cell_size = {{10, 10, 4}};

Kit kit_begin(Jobs *jobs)
{
    return (Kit){.builder = builder_create(jobs),
                 .taken = NEW_ARRAY(uint8_t, 4 * REACH * REACH * CEILING / 8)};
}

World *kit_finish(Kit *kit)
{
    free(kit->taken);
    return builder_finish(kit->builder);
}

static Orientation turned(int turns)
{
    return (Orientation)(ORIENTATION_UPRIGHT + (turns & 3));
}

static Int3 in_units(Int3 cells)
{
    return int3(cells.x * cell_size.x, cells.y * cell_size.y, cells.z * cell_size.z);
}

static Box moved(Box box, int turns, Int3 by)
{
    const Int3 a = orient_int3(turned(turns), box.min), b = orient_int3(turned(turns), box.max);
    return (Box){int3_add(int3_min(a, b), by), int3_add(int3_max(a, b), by)};
}

KitFrame kit_enter(Kit *kit, Int3 origin, int turns)
{
    const KitFrame outer = kit->frame;
    kit->frame =
        (KitFrame){int3_add(outer.origin, orient_int3(turned(outer.turns), origin)), outer.turns + turns};
    return outer;
}

static size_t bit_of(int32_t x, int32_t y, int32_t z)
{
    assert(x >= -REACH && x < REACH && y >= -REACH && y < REACH && z >= 0 && z < CEILING);
    return ((size_t)z * 2 * REACH + (size_t)(y + REACH)) * 2 * REACH + (size_t)(x + REACH);
}

// True if all the cells were free. With `marks`, they are taken too.
static bool scan(const Kit *kit, Box cells, uint8_t *marks)
{
    const Box box = moved(cells, kit->frame.turns, kit->frame.origin);
    bool is_free = true;
    for (int32_t z = box.min.z; z < box.max.z; z++) {
        for (int32_t y = box.min.y; y < box.max.y; y++) {
            for (int32_t x = box.min.x; x < box.max.x; x++) {
                const size_t bit = bit_of(x, y, z);
                const uint8_t mask = (uint8_t)(1U << bit % 8);
                is_free = is_free && !(kit->taken[bit / 8] & mask);
                if (marks)
                    marks[bit / 8] |= mask;
            }
        }
    }
    return is_free;
}

bool kit_is_free(const Kit *kit, Box cells)
{
    return scan(kit, cells, NULL);
}

void kit_keep_clear(Kit *kit, Box cells)
{
    scan(kit, cells, kit->taken);
}

static uint8_t shaded(uint8_t channel, int32_t percent)
{
    return (uint8_t)int_min(channel * percent / 100, UINT8_MAX);
}

static Traits traits_for(Kit *kit, Paint paint)
{
    // Three shades read as bricks from different batches, where a smooth spread would read as noise.
    const int32_t percent = 100 + random_between(&kit->random, -1, 1) * paint.mottle;
    const Rgb color = rgb_hex(paint.color);
    Traits traits =
        traits_of((Rgb){shaded(color.r, percent), shaded(color.g, percent), shaded(color.b, percent)});
    traits.material = paint.material;
    traits.intensity = paint.intensity;
    return traits;
}

// Takes the fields.
static void add_component(Kit *kit, BrickId brick, const char *type, Blob *fields)
{
    Component component = {.data = component_make(type, value_of(fields))};
    const bool is_added =
        catalog_add_name(builder_catalog(kit->builder), type, &component.type, NULL) == ERR_NONE &&
        builder_add_component(kit->builder, brick, component, NULL) == ERR_NONE;
    assert(is_added);
    blob_release(component.data);
    blob_release(fields);
}

static void add_brick(Kit *kit, Box units, const char *asset, int turns, Paint paint)
{
    const Box box = moved(units, kit->frame.turns, in_units(kit->frame.origin));
    const Int3 size = int3_sub(box.max, box.min), half = int3(size.x / 2, size.y / 2, size.z / 2);
    Brick brick = {int3_add(box.min, half), 0, traits_for(kit, paint), turned(kit->frame.turns + turns)};
    const Int3 own_half = orient_extents(brick.orientation, half);
    const Shape *shape = shape_find(asset);
    assert(shape);
    BrickId id = 0;
    const bool is_added = catalog_add_kind(builder_catalog(kit->builder), asset,
                                           shape->step.x ? &own_half : NULL, &brick.kind, NULL) == ERR_NONE &&
                          builder_add_brick(kit->builder, GRID_MAIN, &brick, &id, NULL) == ERR_NONE;
    assert(is_added);
    ValueWriter writer = {0};
    if (!paint.light_radius && !paint.smokes)
        return;
    value_begin(&writer, NULL, value_struct(""));
    if (paint.smokes) {
        value_put(&writer, "Effect", value_integer(VALUE_U8, 1));
    } else {
        value_put(&writer, "Radius", value_real(VALUE_F32, paint.light_radius));
        value_put(&writer, "Brightness",
                  value_real(VALUE_F32, paint.light_radius * paint.light_radius / 1400.0));
        value_put(&writer, "bCastShadows", value_bool(true));
    }
    value_end(&writer);
    add_component(kit, id, paint.smokes ? "Component_BrickyardParticles" : "Component_PointLight",
                  value_finish(&writer));
}

void kit_detail(Kit *kit, Box units, const char *asset, Paint paint)
{
    add_brick(kit, units, asset, 0, paint);
}

bool kit_put(Kit *kit, Box cells, const char *asset, int turns, Paint paint)
{
    if (!kit_is_free(kit, cells))
        return false;
    kit_keep_clear(kit, cells);
    add_brick(kit, (Box){in_units(cells.min), in_units(cells.max)}, asset, turns, paint);
    return true;
}

bool kit_stand(Kit *kit, Int3 corner, const char *asset, Paint paint)
{
    const Int3 size = int3_scale(shape_fixed_size(asset), 2);
    Box cells = {corner, corner};
    for (int axis = 0; axis < 3; axis++)
        cells.max.axis[axis] += (size.axis[axis] + cell_size.axis[axis] - 1) / cell_size.axis[axis];
    if (!kit_is_free(kit, cells))
        return false;
    kit_keep_clear(kit, cells);
    add_brick(kit, (Box){in_units(corner), int3_add(in_units(corner), size)}, asset, 0, paint);
    return true;
}

typedef struct {
    Box cells;
    Bond bond;
    bool (*holds)(const void *context, Vec3 cell);
    const void *context;
} Filling;

static bool may_fill(const Kit *kit, const Filling *filling, Box cells)
{
    for (int32_t z = cells.min.z; filling->holds && z < cells.max.z; z++)
        for (int32_t y = cells.min.y; y < cells.max.y; y++)
            for (int32_t x = cells.min.x; x < cells.max.x; x++)
                if (!filling->holds(filling->context,
                                    vec3_add(vec3_of(int3(x, y, z)), vec3(0.5F, 0.5F, 0.5F))))
                    return false;
    return kit_is_free(kit, cells);
}

// Grows the brick along an axis, up to the next joint of a pattern that repeats every `period` cells.
static void grow(const Kit *kit, const Filling *filling, Box *brick, int axis, int32_t period, int32_t phase)
{
    while (brick->max.axis[axis] < filling->cells.max.axis[axis] &&
           (brick->max.axis[axis] + phase) % period != 0) {
        Box slice = *brick;
        slice.min.axis[axis] = slice.max.axis[axis]++;
        if (!may_fill(kit, filling, slice))
            return;
        brick->max.axis[axis]++;
    }
}

static void lay_brick(Kit *kit, const Filling *filling, Int3 cell, Paint paint)
{
    const Bond bond = filling->bond;
    Box brick = {cell, int3_add(cell, int3(1, 1, 1))};
    if (!may_fill(kit, filling, brick))
        return;
    grow(kit, filling, &brick, 2, bond.height, 0);
    const int32_t course = cell.z / bond.height + int_floor_div(cell.x, bond.width);
    grow(kit, filling, &brick, 1, bond.length, (course & 1) * (bond.length / 2));
    const bool is_thin = brick.max.y - brick.min.y == 1; // part of a wall that runs along X
    grow(kit, filling, &brick, 0, is_thin ? bond.length : bond.width,
         is_thin ? (cell.z / bond.height & 1) * (bond.length / 2) : 0);
    kit_put(kit, brick, bond.asset, 0, paint);
}

void kit_fill_where(Kit *kit, Box cells, Bond bond, Paint paint,
                    bool (*holds)(const void *context, Vec3 cell), const void *context)
{
    const Filling filling = {cells, bond, holds, context};
    for (int32_t z = cells.min.z; z < cells.max.z; z++)
        for (int32_t x = cells.min.x; x < cells.max.x; x++)
            for (int32_t y = cells.min.y; y < cells.max.y; y++)
                lay_brick(kit, &filling, int3(x, y, z), paint);
}

void kit_fill(Kit *kit, Box cells, Bond bond, Paint paint)
{
    kit_fill_where(kit, cells, bond, paint, NULL, NULL);
}

static bool is_in_ring(const void *context, Vec3 cell)
{
    const float *radii = context, squared = cell.x * cell.x + cell.y * cell.y;
    return squared >= radii[0] * radii[0] && squared < radii[1] * radii[1];
}

void kit_fill_ring(Kit *kit, float inner, float outer, int32_t bottom, int32_t top, Bond bond, Paint paint)
{
    const int32_t reach = (int32_t)ceilf(outer);
    const float radii[] = {float_max(inner, 0), outer};
    kit_fill_where(kit, CELLS(-reach, -reach, bottom, reach, reach, top), bond, paint, is_in_ring, radii);
}
