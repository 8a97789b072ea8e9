#include "physics/physics.h"

#include "base/hash.h"
#include "physics/brick_colliders.h"
#include "physics/tiles.h"
#include "world/avatar.h"

enum {
    // Units. Small enough that making one within a tick is never felt, even when it is full of microbricks.
    REGION_SIZE = 64,
    LINGER_TICKS = 2 * TICKS_PER_SECOND,
    CROWDED_REGIONS = 1 << 15, // past this many, none lingers
    MOST_EXTENTS = 48,         // of a region: past that, Jolt's own tree is quicker
    MOST_KINDS_PREPARED = 2048,
    NEAR_MARGIN = 96, // units around a query within which the next ones need no new search
};
#define ROUNDING 0.01F // units: more than an extent can be out by

// What stops players in a cube of one grid.
typedef struct {
    GridId grid;
    Int3 index;
    int channel;
    Collider *collider; // NULL where there is nothing solid
    ExtentList extents; // from its corner; together they enclose it
    uint64_t used_at;
} Region;

// A grid besides the main one, or a wheel or ball.
typedef struct {
    uint32_t id;
    const Collider *round; // NULL for a grid
    Bounds bounds;         // in its own frame
    Pose pose;             // as of `posed_at`
    Bounds in_world;       // likewise, and a little larger
} Placed;

struct Physics {
    const World *world;
    Space *space;
    BrickColliders maker;
    StaticTiles tiles;
    Map bodies;                 // by entity
    ARRAY(Placed) placed;       // by ascending id
    uint64_t posed_at;          // one more than the world's motion revision; zero: never
    ARRAY(const Placed *) near; // all that reach into `near_bounds`
    Bounds near_bounds;
    ARRAY(Region) regions;
    Map region_at;
    uint64_t tick, regions_built;
    int channel;
    bool has_used_channels; // besides the first
    // Scratch: what obstacles_within() has found.
    float highest, highest_floor; // from the query's origin
    ARRAY(Obstacle) obstacles;
};

static Int3 region_index(Int3 point)
{
    Int3 index;
    for (int axis = 0; axis < 3; axis++)
        index.axis[axis] = int_floor_div(point.axis[axis], REGION_SIZE);
    return index;
}

// The indices of the regions that touch the box, both ends included.
static Box regions_touching(Box box)
{
    return (Box){region_index(int3_sub(box.min, int3(1, 1, 1))), region_index(box.max)};
}

static Int3 region_corner(Int3 index)
{
    return int3_scale(index, REGION_SIZE);
}

static uint64_t region_key(GridId grid, Int3 index, int channel)
{
    return grid == GRID_MAIN && !channel ? int3_key(index)
                                         : hash_join(int3_key(index), (uint64_t)channel << 32 | grid);
}

static Region make_region(Physics *physics, GridId grid, Int3 index)
{
    const Int3 corner = region_corner(index);
    const Cutout cutout = {grid,
                           (uint16_t)(BRICK_STOPS_PLAYER << physics->channel),
                           {corner, int3_add(corner, int3(REGION_SIZE, REGION_SIZE, REGION_SIZE))},
                           corner,
                           .has_outside = grid == GRID_MAIN};
    Region region = {grid, index, physics->channel,
                     .collider = collider_of_cutout(&physics->maker, physics->world, &cutout)};
    const ExtentList *extents = &physics->maker.extents;
    if (region.collider && extents->count <= MOST_EXTENTS)
        array_copy(&region.extents, extents);
    else if (region.collider)
        array_push(&region.extents, (Extent){collider_bounds(region.collider, vec3(0, 0, 0)), false});
    physics->regions_built++;
    return region;
}

// The pointer lasts until the next call.
static Region *use_region(Physics *physics, GridId grid, Int3 index)
{
    uint32_t at = map_get(&physics->region_at, region_key(grid, index, physics->channel));
    if (at == MAP_NONE) {
        at = (uint32_t)physics->regions.count;
        map_put(&physics->region_at, region_key(grid, index, physics->channel), at);
        array_push(&physics->regions, make_region(physics, grid, index));
    }
    physics->regions.items[at].used_at = physics->tick;
    return &physics->regions.items[at];
}

// Steps through a span of indices, from its least. False after the last.
static bool next_index(Box span, Int3 *index)
{
    for (int axis = 0; axis < 3; axis++) {
        if (index->axis[axis]++ < span.max.axis[axis])
            return true;
        index->axis[axis] = span.min.axis[axis];
    }
    return false;
}

static Bounds shifted(Bounds bounds, Vec3 by)
{
    return (Bounds){vec3_add(bounds.min, by), vec3_add(bounds.max, by)};
}

// Exact enough to tell that a player who walks above a floor is clear of it, which spares most sweeps.
static bool may_touch(Bounds a, Bounds b)
{
    for (int axis = 0; axis < 3; axis++)
        if (a.min.axis[axis] - b.max.axis[axis] > ROUNDING || b.min.axis[axis] - a.max.axis[axis] > ROUNDING)
            return false;
    return true;
}

// `point` is in the grid's frame, and `bounds` are from that point. Returns whether the region is in reach.
static bool feel_region(Physics *physics, const Region *region, Vec3 point, Bounds bounds)
{
    const Vec3 origin = vec3_sub(point, vec3_of(region_corner(region->index)));
    const Bounds asked = shifted(bounds, origin);
    bool is_in_reach = false;
    for (size_t i = 0; i < region->extents.count; i++) {
        const Extent *extent = &region->extents.items[i];
        if (!may_touch(extent->bounds, asked))
            continue;
        is_in_reach = true;
        const Vec3 min = extent->bounds.min, max = extent->bounds.max;
        physics->highest =
            region->grid == GRID_MAIN ? float_max(physics->highest, max.z - origin.z) : INFINITY;
        if (extent->is_filled && min.x <= origin.x && origin.x <= max.x && min.y <= origin.y &&
            origin.y <= max.y)
            physics->highest_floor = float_max(physics->highest_floor, max.z - origin.z);
    }
    return is_in_reach;
}

static void gather_regions(Physics *physics, GridId grid, Pose pose, Vec3 point, Bounds bounds)
{
    const Box span = regions_touching(box_enclosing(shifted(bounds, point)));
    Int3 index = span.min;
    do {
        const Region *region = use_region(physics, grid, index);
        if (feel_region(physics, region, point, bounds))
            array_push(&physics->obstacles,
                       (Obstacle){region->collider,
                                  {pose_apply(pose, vec3_of(region_corner(index))), pose.rotation},
                                  grid == GRID_MAIN ? 0 : grid});
    } while (next_index(span, &index));
}

static void find_near(Physics *physics, Bounds bounds)
{
    const bool has_moved = physics->posed_at != world_motion_revision(physics->world) + 1;
    for (Placed *placed = physics->placed.items; has_moved && placed < array_end(&physics->placed);
         placed++) {
        const Pose pose = world_grid_pose(physics->world, placed->id);
        if (!physics->posed_at || !poses_equal(pose, placed->pose))
            placed->in_world = bounds_of(box_grow(box_enclosing(bounds_moved(placed->bounds, pose)), 1));
        placed->pose = pose;
    }
    physics->posed_at = world_motion_revision(physics->world) + 1;
    const Bounds both = bounds_union(bounds, physics->near_bounds);
    if (!has_moved && vec3_equal(both.min, physics->near_bounds.min) &&
        vec3_equal(both.max, physics->near_bounds.max))
        return;
    physics->near_bounds = bounds_of(box_grow(box_enclosing(bounds), NEAR_MARGIN));
    physics->near.count = 0;
    for (size_t i = 0; i < physics->placed.count; i++) {
        const Placed *placed = &physics->placed.items[i];
        if (may_touch(placed->in_world, physics->near_bounds))
            array_push(&physics->near, placed);
    }
}

// They last until the next call. The bounds are from `origin`, which keeps them exact far from the middle.
static Obstacles obstacles_within(Physics *physics, Vec3 origin, Bounds bounds, bool has_main_grid)
{
    physics->highest = physics->highest_floor = -INFINITY;
    physics->obstacles.count = 0;
    if (has_main_grid)
        gather_regions(physics, GRID_MAIN, pose_identity(), origin, bounds);
    if (physics->placed.count)
        find_near(physics, shifted(bounds, origin));
    for (size_t i = 0; i < physics->near.count; i++) {
        const Placed *placed = physics->near.items[i];
        if (!may_touch(placed->in_world, shifted(bounds, origin)))
            continue;
        const Vec3 point = pose_unapply(placed->pose, origin);
        const Bounds turned =
            bounds_moved(bounds, (Pose){vec3(0, 0, 0), quat_inverse(placed->pose.rotation)});
        if (!may_touch(placed->bounds, shifted(turned, point)))
            continue;
        if (placed->round) {
            array_push(&physics->obstacles, (Obstacle){placed->round, placed->pose, placed->id});
            physics->highest = INFINITY;
        } else {
            gather_regions(physics, placed->id, placed->pose, point, turned);
        }
    }
    return (Obstacles){physics->obstacles.items, physics->obstacles.count};
}

static void drop_region(Physics *physics, size_t at)
{
    Region region = physics->regions.items[at];
    collider_release(region.collider);
    array_free(&region.extents);
    map_remove(&physics->region_at, region_key(region.grid, region.index, region.channel));
    array_remove_unordered(&physics->regions, at);
    if (at < physics->regions.count)
        map_put(&physics->region_at,
                region_key(physics->regions.items[at].grid, physics->regions.items[at].index,
                           physics->regions.items[at].channel),
                (uint32_t)at);
}

static void drop_regions_touching(Physics *physics, GridId grid, Box box)
{
    const Box span = regions_touching(box);
    const Int3 size = int3_add(int3_sub(span.max, span.min), int3(1, 1, 1));
    // Whichever are fewer are gone through: the places that the box touches, or the regions that exist.
    if (!physics->has_used_channels && (double)size.x * size.y * size.z < (double)physics->regions.count) {
        Int3 index = span.min;
        do {
            const uint32_t at = map_get(&physics->region_at, region_key(grid, index, physics->channel));
            if (at != MAP_NONE)
                drop_region(physics, at);
        } while (next_index(span, &index));
        return;
    }
    for (size_t i = physics->regions.count; i-- > 0;) {
        const Int3 index = physics->regions.items[i].index;
        if (physics->regions.items[i].grid == grid && box_touches(span, (Box){index, index}))
            drop_region(physics, i);
    }
}

static Box box_in_world(Box box, Pose pose)
{
    return box_is_empty(box) ? box : box_enclosing(bounds_moved(bounds_of(box), pose));
}

static int compare_placed(const void *first, const void *second)
{
    const Placed *a = first, *b = second;
    return a->id != b->id ? COMPARE(a->id, b->id) : COMPARE(!a->round, !b->round);
}

static void place_all(Physics *physics)
{
    const World *world = physics->world;
    physics->placed.count = physics->near.count = physics->posed_at = 0;
    for (size_t i = 1; i < world_grid_count(world); i++) {
        const Grid *grid = world_grid_at(world, i);
        if (grid_brick_count(grid) && !grid_is_collapsed(grid))
            array_push(&physics->placed,
                       (Placed){.id = grid_id(grid), .bounds = bounds_of(grid_bounds(grid))});
    }
    for (size_t i = 0; i < world_entity_count(world); i++) {
        const Entity *entity = world_entity_at(world, i);
        const Vec3 half = round_half(&physics->maker, world_catalog(world), entity);
        if (half.x > 0)
            array_push(&physics->placed,
                       (Placed){entity->index,
                                collider_of_round(&physics->maker, world_catalog(world), entity),
                                .bounds = {vec3_scale(half, -1), half}});
    }
    array_sort(&physics->placed, compare_placed);
}

Physics *physics_create(const World *world, uint32_t most_contacts)
{
    Physics *physics = NEW(Physics);
    *physics = (Physics){.world = world, .space = space_create(most_contacts)};
    place_all(physics);
    return physics;
}

void physics_destroy(Physics *physics)
{
    space_destroy(physics->space);
    while (physics->regions.count)
        drop_region(physics, physics->regions.count - 1);
    tiles_free(&physics->tiles);
    array_free(&physics->obstacles);
    brick_colliders_free(&physics->maker);
    array_free(&physics->placed);
    array_free(&physics->near);
    array_free(&physics->regions);
    map_free(&physics->region_at);
    map_free(&physics->bodies);
    free(physics);
}

void physics_prepare(Physics *physics)
{
    const Catalog *catalog = world_catalog(physics->world);
    for (KindId kind = 0, prepared = 0; kind < catalog_kind_count(catalog) && prepared < MOST_KINDS_PREPARED;
         kind++) {
        if (catalog_kind(catalog, kind)->is_box || shape_is_part(catalog_kind(catalog, kind)->shape))
            continue;
        brick_colliders_prepare(&physics->maker, catalog, kind);
        prepared++;
    }
}

void physics_use_channel(Physics *physics, int channel)
{
    physics->channel = channel;
    physics->has_used_channels |= channel != 0;
}

Space *physics_space(Physics *physics)
{
    return physics->space;
}

BrickColliders *physics_maker(Physics *physics)
{
    return &physics->maker;
}

void physics_bind(Physics *physics, uint32_t entity_index, BodyId body)
{
    if (body)
        map_put(&physics->bodies, entity_index, body);
    else
        map_remove(&physics->bodies, entity_index);
}

BodyId physics_body(const Physics *physics, uint32_t entity_index)
{
    const uint32_t body = map_get(&physics->bodies, entity_index);
    return body == MAP_NONE ? 0 : body;
}

const World *physics_world(const Physics *physics)
{
    return physics->world;
}

void physics_world_changed(Physics *physics, const ChangeList *changes)
{
    place_all(physics);
    for (size_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        if (box_is_empty(change->box))
            continue;
        drop_regions_touching(physics, change->grid, change->box);
        if (change->grid == GRID_MAIN)
            tiles_drop(&physics->tiles, physics->space, change->box);
    }
}

void physics_step(Physics *physics)
{
    tiles_provide(&physics->tiles, physics->space, &physics->maker, physics->world);
    const uint64_t linger = physics->regions.count > CROWDED_REGIONS ? 0 : LINGER_TICKS;
    for (size_t i = physics->regions.count; i-- > 0;)
        if (physics->tick - physics->regions.items[i].used_at > linger)
            drop_region(physics, i);
    space_step(physics->space, 1.0F / TICKS_PER_SECOND);
    physics->tick++;
}

bool physics_sweep(Physics *physics, const Collider *collider, Ray ray, float reach, Touch *touch)
{
    const Bounds start = collider_bounds(collider, vec3(0, 0, 0));
    const Vec3 way = vec3_scale(ray.direction, reach);
    const Obstacles obstacles =
        obstacles_within(physics, ray.origin, bounds_union(start, shifted(start, way)), true);
    // Most sweeps are a walker's, straight down onto a plain floor with nothing higher about.
    const float drop = start.min.z - physics->highest_floor;
    if (ray.direction.x == 0 && ray.direction.y == 0 && ray.direction.z < 0 &&
        physics->highest_floor == physics->highest && drop > 0 && drop <= reach) {
        *touch =
            (Touch){vec3(0, 0, 1), drop, true, 0, vec3_add(ray.origin, vec3(0, 0, physics->highest_floor))};
        return true;
    }
    return obstacles.count && obstacles_sweep(obstacles, collider, ray, reach, touch);
}

static bool find_nearest(Physics *physics, const Collider *collider, Vec3 position, float margin,
                         bool has_main_grid, Touch *touch)
{
    const Bounds bounds = collider_bounds(collider, vec3(0, 0, 0));
    const Vec3 by = vec3(margin, margin, margin);
    const Obstacles obstacles = obstacles_within(
        physics, position, (Bounds){vec3_sub(bounds.min, by), vec3_add(bounds.max, by)}, has_main_grid);
    return obstacles.count && obstacles_nearest(obstacles, collider, position, margin, touch);
}

bool physics_nearest(Physics *physics, const Collider *collider, Vec3 position, float margin, Touch *touch)
{
    return find_nearest(physics, collider, position, margin, true, touch);
}

bool physics_nearest_entity(Physics *physics, const Collider *collider, Vec3 position, float margin,
                            Touch *touch)
{
    return physics->placed.count && find_nearest(physics, collider, position, margin, false, touch);
}

bool physics_overlaps(Physics *physics, const Collider *collider, Vec3 position)
{
    const Obstacles obstacles =
        obstacles_within(physics, position, collider_bounds(collider, vec3(0, 0, 0)), true);
    return obstacles_overlap(obstacles, collider, position);
}

bool physics_brick_overlaps(Physics *physics, GridId grid, const Brick *brick, const Collider *collider,
                            Vec3 position)
{
    const Catalog *catalog = world_catalog(physics->world);
    const Pose grid_pose = world_grid_pose(physics->world, grid);
    const Box box = box_in_world(brick_box(catalog, brick), grid_pose);
    const Grid *home = world_grid(physics->world, grid);
    if ((home && grid_is_collapsed(home)) ||
        !box_overlaps(box, box_enclosing(collider_bounds(collider, position))))
        return false;
    Collider *solid = collider_of_brick(&physics->maker, catalog, brick);
    const Pose pose = {pose_apply(grid_pose, vec3_of(brick->position)), grid_pose.rotation};
    const bool overlaps =
        solid && colliders_overlap(collider, (Pose){position, quat_identity()}, solid, pose, 0);
    collider_release(solid);
    return overlaps;
}

PhysicsStats physics_stats(const Physics *physics)
{
    return (PhysicsStats){physics->regions.count, physics->regions_built};
}
