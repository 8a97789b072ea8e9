#include "physics/physics.h"

#include "physics/brick_colliders.h"
#include "world/avatar.h"

enum {
    // Units. Small enough that making one within a tick is never felt, even when it is full of microbricks.
    REGION_SIZE = 64,
    LINGER_TICKS = 2 * TICKS_PER_SECOND,
    CROWDED_REGIONS = SPACE_MAX_BODIES / 2, // past this many, none lingers
    MOST_EXTENTS = 48,                      // of a region: past that, Jolt's own tree is quicker
    MOST_KINDS_PREPARED = 2048,
};
#define ROUNDING 0.01F // units: more than an extent can be out by

typedef struct {
    Int3 index;
    Collider *collider; // NULL where there is nothing solid
    ExtentList extents; // from its corner; together they enclose it
    BodyId body;        // zero until a loose body comes near: players need none
    uint64_t used_at;
} Region;

struct Physics {
    const World *world;
    Space *space;
    BrickColliders maker;
    PlacedList placed; // all that is solid besides the main grid, by ascending id
    ARRAY(Region) regions;
    Map region_at;
    uint64_t tick, regions_built;
    // Scratch: what obstacles_within() was asked for, and has found.
    Vec3 origin;
    Bounds asked; // from the origin, as the next two are
    float highest, highest_floor;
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

static Region make_region(Physics *physics, Int3 index)
{
    const Int3 corner = region_corner(index);
    const Box box = {corner, int3_add(corner, int3(REGION_SIZE, REGION_SIZE, REGION_SIZE))};
    Region region = {.index = index,
                     .collider = collider_of_region(&physics->maker, physics->world, &physics->placed, box)};
    const ExtentList *extents = &physics->maker.extents;
    if (region.collider && extents->count <= MOST_EXTENTS)
        array_copy(&region.extents, extents);
    else if (region.collider)
        array_push(&region.extents, (Extent){collider_bounds(region.collider, vec3(0, 0, 0)), false});
    physics->regions_built++;
    return region;
}

// The pointer lasts until the next call.
static Region *use_region(Physics *physics, Int3 index)
{
    uint32_t at = map_get(&physics->region_at, int3_key(index));
    if (at == MAP_NONE) {
        at = (uint32_t)physics->regions.count;
        map_put(&physics->region_at, int3_key(index), at);
        array_push(&physics->regions, make_region(physics, index));
    }
    physics->regions.items[at].used_at = physics->tick;
    return &physics->regions.items[at];
}

static void visit_indices(Physics *physics, Box span, void (*visit)(Physics *physics, Int3 index))
{
    for (int32_t z = span.min.z; z <= span.max.z; z++)
        for (int32_t y = span.min.y; y <= span.max.y; y++)
            for (int32_t x = span.min.x; x <= span.max.x; x++)
                visit(physics, int3(x, y, z));
}

static void give_body(Physics *physics, Int3 index)
{
    Region *region = use_region(physics, index);
    if (region->collider && !region->body)
        region->body = body_create(physics->space, BODY_STATIC, region->collider,
                                   (Pose){vec3_of(region_corner(index)), quat_identity()}, 0);
}

static void give_bodies(void *physics, Bounds bounds)
{
    visit_indices(physics, regions_touching(box_enclosing(bounds)), give_body);
}

// Exact enough to tell that a player who walks above a floor is clear of it, which spares most sweeps.
static bool may_touch(Bounds a, Bounds b)
{
    for (int axis = 0; axis < 3; axis++)
        if (a.min.axis[axis] - b.max.axis[axis] > ROUNDING || b.min.axis[axis] - a.max.axis[axis] > ROUNDING)
            return false;
    return true;
}

static void gather_obstacle(Physics *physics, Int3 index)
{
    const Region *region = use_region(physics, index);
    const Vec3 corner = vec3_of(region_corner(index)), origin = vec3_sub(physics->origin, corner);
    const Bounds asked = {vec3_add(physics->asked.min, origin), vec3_add(physics->asked.max, origin)};
    bool is_in_reach = false;
    for (size_t i = 0; i < region->extents.count; i++) {
        const Extent *extent = &region->extents.items[i];
        if (!may_touch(extent->bounds, asked))
            continue;
        is_in_reach = true;
        const Vec3 min = extent->bounds.min, max = extent->bounds.max;
        physics->highest = float_max(physics->highest, max.z - origin.z);
        if (extent->is_filled && min.x <= origin.x && origin.x <= max.x && min.y <= origin.y &&
            origin.y <= max.y)
            physics->highest_floor = float_max(physics->highest_floor, max.z - origin.z);
    }
    if (is_in_reach)
        array_push(&physics->obstacles, (Obstacle){region->collider, corner});
}

// They last until the next call. The bounds are from `origin`, which keeps them exact far from the middle.
static Obstacles obstacles_within(Physics *physics, Vec3 origin, Bounds bounds)
{
    physics->origin = origin;
    physics->asked = bounds;
    physics->highest = physics->highest_floor = -INFINITY;
    physics->obstacles.count = 0;
    const Box box = box_enclosing((Bounds){vec3_add(origin, bounds.min), vec3_add(origin, bounds.max)});
    visit_indices(physics, regions_touching(box), gather_obstacle);
    return (Obstacles){physics->obstacles.items, physics->obstacles.count};
}

static void drop_region(Physics *physics, size_t at)
{
    Region region = physics->regions.items[at];
    if (region.body)
        body_destroy(physics->space, region.body);
    collider_release(region.collider);
    array_free(&region.extents);
    map_remove(&physics->region_at, int3_key(region.index));
    array_remove_unordered(&physics->regions, at);
    if (at < physics->regions.count)
        map_put(&physics->region_at, int3_key(physics->regions.items[at].index), (uint32_t)at);
}

static void drop_region_at(Physics *physics, Int3 index)
{
    const uint32_t at = map_get(&physics->region_at, int3_key(index));
    if (at != MAP_NONE)
        drop_region(physics, at);
}

static void drop_regions_touching(Physics *physics, Box box)
{
    if (box_is_empty(box))
        return;
    const Box span = regions_touching(box);
    const Int3 size = int3_add(int3_sub(span.max, span.min), int3(1, 1, 1));
    // Whichever are fewer are gone through: the places that the box touches, or the regions that exist.
    if ((double)size.x * size.y * size.z < (double)physics->regions.count) {
        visit_indices(physics, span, drop_region_at);
    } else {
        for (size_t i = physics->regions.count; i-- > 0;) {
            const Int3 index = physics->regions.items[i].index;
            if (box_touches(span, (Box){index, index}))
                drop_region(physics, i);
        }
    }
    space_wake(physics->space, bounds_of(box_grow(box, 1)));
}

static Box box_in_world(Box box, Pose pose)
{
    return box_is_empty(box) ? box : box_enclosing(bounds_moved(bounds_of(box), pose));
}

static int compare_placed(const void *first, const void *second)
{
    const Placed *a = first, *b = second;
    return a->id != b->id ? COMPARE(a->id, b->id) : COMPARE(a->body, b->body);
}

static PlacedList place_all(Physics *physics)
{
    const World *world = physics->world;
    PlacedList placed = {0};
    for (size_t i = 1; i < world_grid_count(world); i++) {
        const Grid *grid = world_grid_at(world, i);
        const Pose pose = world_grid_pose(world, grid_id(grid));
        if (grid_brick_count(grid) && !grid_is_collapsed(grid))
            array_push(&placed, (Placed){grid_id(grid), 0, 1, pose, box_in_world(grid_bounds(grid), pose)});
    }
    for (size_t i = 0; i < world_entity_count(world); i++) {
        const Entity *entity = world_entity_at(world, i);
        const Bounds bounds = body_bounds(&physics->maker.body_shapes, world_catalog(world), entity);
        if (!bounds_is_empty(bounds))
            array_push(&placed, (Placed){entity->index, entity->type, entity_scale(entity),
                                         entity_pose(entity), box_enclosing(bounds)});
    }
    array_sort(&placed, compare_placed);
    return placed;
}

static bool poses_equal(Pose a, Pose b)
{
    const Quat p = a.rotation, q = b.rotation;
    return vec3_length(vec3_sub(a.position, b.position)) == 0 && p.x == q.x && p.y == q.y && p.z == q.z &&
           p.w == q.w;
}

// Drops the regions around each of `list` that does not stand just so in `others`.
static void drop_moved(Physics *physics, const PlacedList *list, const PlacedList *others)
{
    for (size_t i = 0; i < list->count; i++) {
        const Placed *placed = &list->items[i];
        const Placed *other =
            others->count ? bsearch(placed, others->items, others->count, sizeof *placed, compare_placed)
                          : NULL;
        if (!other || !poses_equal(placed->pose, other->pose) || placed->scale != other->scale)
            drop_regions_touching(physics, placed->box);
    }
}

Physics *physics_create(const World *world)
{
    Physics *physics = NEW(Physics);
    *physics = (Physics){.world = world, .space = space_create()};
    physics->placed = place_all(physics);
    return physics;
}

void physics_destroy(Physics *physics)
{
    space_destroy(physics->space);
    for (size_t i = 0; i < physics->regions.count; i++) {
        collider_release(physics->regions.items[i].collider);
        array_free(&physics->regions.items[i].extents);
    }
    array_free(&physics->obstacles);
    brick_colliders_free(&physics->maker);
    array_free(&physics->placed);
    array_free(&physics->regions);
    map_free(&physics->region_at);
    free(physics);
}

void physics_prepare(Physics *physics)
{
    const Catalog *catalog = world_catalog(physics->world);
    for (KindId kind = 0, prepared = 0; kind < catalog_kind_count(catalog) && prepared < MOST_KINDS_PREPARED;
         kind++) {
        if (catalog_kind(catalog, kind)->is_box)
            continue;
        brick_colliders_prepare(&physics->maker, catalog, kind);
        prepared++;
    }
}

Space *physics_space(Physics *physics)
{
    return physics->space;
}

void physics_world_changed(Physics *physics, const ChangeList *changes)
{
    PlacedList before = physics->placed;
    physics->placed = place_all(physics);
    drop_moved(physics, &before, &physics->placed);
    drop_moved(physics, &physics->placed, &before);
    array_free(&before);
    for (size_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        drop_regions_touching(physics,
                              box_in_world(change->box, world_grid_pose(physics->world, change->grid)));
    }
}

void physics_step(Physics *physics)
{
    const float seconds = 1.0F / TICKS_PER_SECOND;
    space_visit_awake(physics->space, seconds, give_bodies, physics);
    const uint64_t linger = physics->regions.count > CROWDED_REGIONS ? 0 : LINGER_TICKS;
    for (size_t i = physics->regions.count; i-- > 0;)
        if (physics->tick - physics->regions.items[i].used_at > linger)
            drop_region(physics, i);
    space_step(physics->space, seconds);
    physics->tick++;
}

bool physics_sweep(Physics *physics, const Collider *collider, Ray ray, float reach, Touch *touch)
{
    const Bounds start = collider_bounds(collider, vec3(0, 0, 0));
    const Vec3 way = vec3_scale(ray.direction, reach);
    const Obstacles obstacles =
        obstacles_within(physics, ray.origin,
                         bounds_union(start, (Bounds){vec3_add(start.min, way), vec3_add(start.max, way)}));
    // Most sweeps are a walker's, straight down onto a plain floor with nothing higher about.
    const float drop = start.min.z - physics->highest_floor;
    if (ray.direction.x == 0 && ray.direction.y == 0 && ray.direction.z < 0 &&
        physics->highest_floor == physics->highest && drop > 0 && drop <= reach) {
        *touch = (Touch){vec3(0, 0, 1), drop, true};
        return true;
    }
    return obstacles.count && obstacles_sweep(obstacles, collider, ray, reach, touch);
}

bool physics_nearest(Physics *physics, const Collider *collider, Vec3 position, float margin, Touch *touch)
{
    const Bounds bounds = collider_bounds(collider, vec3(0, 0, 0));
    const Vec3 by = vec3(margin, margin, margin);
    const Obstacles obstacles =
        obstacles_within(physics, position, (Bounds){vec3_sub(bounds.min, by), vec3_add(bounds.max, by)});
    return obstacles.count && obstacles_nearest(obstacles, collider, position, margin, touch);
}

bool physics_overlaps(Physics *physics, const Collider *collider, Vec3 position)
{
    const Obstacles obstacles = obstacles_within(physics, position, collider_bounds(collider, vec3(0, 0, 0)));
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
        solid && colliders_overlap(collider, (Pose){position, quat_identity()}, solid, pose);
    collider_release(solid);
    return overlaps;
}

PhysicsStats physics_stats(const Physics *physics)
{
    return (PhysicsStats){physics->regions.count, physics->regions_built};
}
