#include "physics/tiles.h"

#include "base/hash.h"
#include "world/avatar.h"

enum {
    // A body meets each tile apart, so they are large where there are few bricks to make one of.
    SMALL_TILE = 256,
    LARGE_TILE = 4096,
    MOST_IN_A_LARGE_TILE = 512,
    TILE_MARGIN = 2, // by which tiles overlap, so that the seam filter sees past their sides
    LINGER_TICKS = 30 * TICKS_PER_SECOND,
    CROWDED_TILES = SPACE_MAX_BODIES / 4, // past this many, none lingers
    MOST_TILES = SPACE_MAX_BODIES * 3 / 8,
    FEW_TILES = 64,
};

typedef struct {
    StaticTiles *tiles;
    Space *space;
    BrickColliders *maker;
    const World *world;
} Supply;

void tiles_free(StaticTiles *tiles)
{
    array_free(&tiles->list);
    map_free(&tiles->by_index);
}

// Both ends are included.
static Box tiles_touching(Box box, int32_t size)
{
    for (int axis = 0; axis < 3; axis++) {
        box.min.axis[axis] = int_floor_div(box.min.axis[axis], size);
        box.max.axis[axis] = int_floor_div(box.max.axis[axis], size);
    }
    return box;
}

static uint64_t key_of(Int3 index, int32_t size)
{
    return size == SMALL_TILE ? int3_key(index) : hash_join(int3_key(index), 1);
}

static Box box_of_tile(Int3 index, int32_t size)
{
    return (Box){int3_scale(index, size), int3_scale(int3_add(index, int3(1, 1, 1)), size)};
}

static Box common_part(Box a, Box b)
{
    return (Box){int3_max(a.min, b.min), int3_min(a.max, b.max)};
}

static bool is_dense(const World *world, Box box)
{
    CellList cells = {0};
    grid_find_cells(world_grid(world, GRID_MAIN), box, &cells);
    size_t bricks = 0;
    for (size_t i = 0; i < cells.count; i++)
        bricks += cells.items[i]->count;
    array_free(&cells);
    return bricks > MOST_IN_A_LARGE_TILE;
}

static StaticTile make_tile(const Supply *supply, Int3 index, int32_t size)
{
    const Box box = box_grow(box_of_tile(index, size), TILE_MARGIN);
    StaticTile tile = {index, size, .is_divided = size == LARGE_TILE && is_dense(supply->world, box)};
    const Int3 centre = int3_add(int3_scale(index, size), int3(size / 2, size / 2, size / 2));
    Collider *collider =
        tile.is_divided
            ? NULL
            : collider_of_cutout(supply->maker, supply->world,
                                 &(Cutout){GRID_MAIN, BRICK_STOPS_PHYSICS, box, centre, .is_lasting = true});
    if (collider)
        tile.body = body_create(supply->space, &(BodyDef){BODY_STATIC,
                                                          collider,
                                                          {vec3_of(centre), quat_identity()},
                                                          .tag = GRID_MAIN,
                                                          .tile_half = (uint32_t)(size / 2 + TILE_MARGIN)});
    collider_release(collider);
    return tile;
}

// Returns whether it is divided.
static bool use_tile(const Supply *supply, Int3 index, int32_t size)
{
    StaticTiles *tiles = supply->tiles;
    uint32_t at = map_get(&tiles->by_index, key_of(index, size));
    if (at == MAP_NONE) {
        if (tiles->list.count >= MOST_TILES)
            return false;
        map_put(&tiles->by_index, key_of(index, size), at = (uint32_t)tiles->list.count);
        array_push(&tiles->list, make_tile(supply, index, size));
    }
    tiles->list.items[at].used_at = tiles->tick;
    return tiles->list.items[at].is_divided;
}

static void use_small_tiles(const Supply *supply, Box box)
{
    const Box span = tiles_touching(box, SMALL_TILE);
    for (int32_t z = span.min.z; z <= span.max.z; z++)
        for (int32_t y = span.min.y; y <= span.max.y; y++)
            for (int32_t x = span.min.x; x <= span.max.x; x++)
                use_tile(supply, int3(x, y, z), SMALL_TILE);
}

// Of a large box, only those that bricks are near.
static void use_parts_of_large_tile(const Supply *supply, Box box)
{
    const Box span = tiles_touching(box, SMALL_TILE);
    if ((span.max.x - span.min.x + 1) * (span.max.y - span.min.y + 1) * (span.max.z - span.min.z + 1) <=
        FEW_TILES) {
        use_small_tiles(supply, box);
        return;
    }
    CellList cells = {0};
    grid_find_cells(world_grid(supply->world, GRID_MAIN), box, &cells);
    for (size_t i = 0; i < cells.count; i++)
        use_small_tiles(supply, common_part(box, cells.items[i]->bounds));
    array_free(&cells);
}

static void add_outside(Space *space)
{
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Vec3 normal = vec3_of(side_direction(side));
        Collider *collider = collider_half_space(normal, LIMIT_BOUNDARY * 1.01F);
        const Pose pose = {vec3_scale(normal, side == SIDE_Z_POS ? 0 : -LIMIT_BOUNDARY), quat_identity()};
        body_create(space, &(BodyDef){.kind = BODY_STATIC, .collider = collider, .pose = pose});
        collider_release(collider);
    }
}

static void provide_for(void *context, Bounds reach)
{
    const Supply *supply = context;
    if (!supply->tiles->has_outside)
        add_outside(supply->space);
    supply->tiles->has_outside = true;
    const Grid *grid = world_grid(supply->world, GRID_MAIN);
    const Box box = box_enclosing(reach);
    if (!grid_brick_count(grid) || !box_touches(box, grid_bounds(grid)))
        return;
    const Box met = common_part(box, grid_bounds(grid)), span = tiles_touching(met, LARGE_TILE);
    for (int32_t z = span.min.z; z <= span.max.z; z++)
        for (int32_t y = span.min.y; y <= span.max.y; y++)
            for (int32_t x = span.min.x; x <= span.max.x; x++) {
                Box inside = box_of_tile(int3(x, y, z), LARGE_TILE);
                inside.max = int3_sub(inside.max, int3(1, 1, 1));
                if (use_tile(supply, int3(x, y, z), LARGE_TILE))
                    use_parts_of_large_tile(supply, common_part(met, inside));
            }
}

static void drop_tile(StaticTiles *tiles, Space *space, size_t at)
{
    if (tiles->list.items[at].body)
        body_destroy(space, tiles->list.items[at].body);
    map_remove(&tiles->by_index, key_of(tiles->list.items[at].index, tiles->list.items[at].size));
    array_remove_unordered(&tiles->list, at);
    if (at < tiles->list.count)
        map_put(&tiles->by_index, key_of(tiles->list.items[at].index, tiles->list.items[at].size),
                (uint32_t)at);
}

void tiles_provide(StaticTiles *tiles, Space *space, BrickColliders *maker, const World *world)
{
    tiles->tick++;
    space_visit_awake(space, 1.0F / TICKS_PER_SECOND, provide_for, &(Supply){tiles, space, maker, world});
    const bool is_crowded = tiles->list.count > CROWDED_TILES;
    for (size_t i = is_crowded || tiles->tick % TICKS_PER_SECOND == 0 ? tiles->list.count : 0; i-- > 0;)
        if (tiles->tick - tiles->list.items[i].used_at > (is_crowded ? 0 : LINGER_TICKS))
            drop_tile(tiles, space, i);
}

void tiles_drop(StaticTiles *tiles, Space *space, Box box)
{
    for (size_t i = tiles->list.count; i-- > 0;) {
        const StaticTile *tile = &tiles->list.items[i];
        // One that is divided stays so while its parts may be in use.
        if (!tile->is_divided &&
            box_touches(box_grow(box, TILE_MARGIN), box_of_tile(tile->index, tile->size)))
            drop_tile(tiles, space, i);
    }
    space_wake(space, bounds_of(box_grow(box, 1)));
}
