#include "physics/brick_colliders.h"

void brick_colliders_free(BrickColliders *maker)
{
    for (size_t i = 0; i < maker->hulls.count; i++)
        collider_release(maker->hulls.items[i]);
    map_free(&maker->first_hull_of_kind);
    array_free(&maker->hulls);
    array_free(&maker->places);
    array_free(&maker->boxes);
    array_free(&maker->parts);
}

static uint32_t first_hull(BrickColliders *maker, KindId kind, const Geometry *geometry)
{
    uint32_t first = map_get(&maker->first_hull_of_kind, kind);
    if (first != MAP_NONE)
        return first;
    first = (uint32_t)maker->hulls.count;
    map_put(&maker->first_hull_of_kind, kind, first);
    for (size_t i = 0; i < geometry->pieces.count; i++) {
        const ConvexPiece *piece = &geometry->pieces.items[i];
        array_push(&maker->hulls,
                   collider_hull(&geometry->points.items[piece->first_point], piece->point_count));
    }
    return first;
}

// Bricks are placed relative to `anchor`, a point of their grid, which lies at `pose` in the collider.
// Subtracting it while still in integers keeps far-off bricks exact.
typedef struct {
    Int3 anchor;
    Pose pose;
} Frame;

static void add_clipped_box(BrickColliders *maker, Box box, Box clip)
{
    box = (Box){int3_max(box.min, clip.min), int3_min(box.max, clip.max)};
    if (box.min.x < box.max.x && box.min.y < box.max.y && box.min.z < box.max.z)
        array_push(&maker->boxes, box);
}

static void add_brick(BrickColliders *maker, const Catalog *catalog, const Brick *brick, Box clip,
                      Frame frame)
{
    const Box box = brick_box(catalog, brick);
    if (catalog_kind(catalog, brick->kind)->is_box) {
        add_clipped_box(maker, box, clip);
        return;
    }
    if (!box_overlaps(box, clip))
        return;
    const Geometry *geometry = catalog_geometry(catalog, brick->kind);
    const uint32_t first = first_hull(maker, brick->kind, geometry);
    const Pose local = {vec3_of(int3_sub(brick->position, frame.anchor)),
                        orientation_quat(brick->orientation)};
    const Pose pose = pose_mul(frame.pose, local);
    for (size_t i = 0; i < geometry->pieces.count; i++) {
        const Collider *hull = maker->hulls.items[first + i];
        if (hull)
            array_push(&maker->parts, (ColliderPart){.collider = hull, .pose = pose});
    }
}

static void flush_boxes(BrickColliders *maker, Frame frame)
{
    boxes_merge(&maker->boxes);
    for (size_t i = 0; i < maker->boxes.count; i++) {
        const Box box = maker->boxes.items[i];
        const Vec3 half = vec3_scale(vec3_of(int3_sub(box.max, box.min)), 0.5F);
        const Vec3 centre = vec3_add(vec3_of(int3_sub(box.min, frame.anchor)), half);
        const Pose pose = {pose_apply(frame.pose, centre), frame.pose.rotation};
        array_push(&maker->parts, (ColliderPart){.half = half, .pose = pose});
    }
    maker->boxes.count = 0;
}

static void add_grid(BrickColliders *maker, const World *world, GridId grid, Box clip, Frame frame)
{
    maker->places.count = 0;
    world_find_bricks(world, grid, clip, &maker->places);
    for (size_t i = 0; i < maker->places.count; i++) {
        const Brick brick = cell_brick(maker->places.items[i].cell, maker->places.items[i].row);
        if (brick.traits.flags & BRICK_STOPS_PLAYER)
            add_brick(maker, world_catalog(world), &brick, clip, frame);
    }
    flush_boxes(maker, frame);
}

// Everything under the ground or past the boundary is solid.
static void add_outside(BrickColliders *maker, Box region)
{
    for (int axis = 0; axis < 3; axis++) {
        Box below = region, above = region;
        below.max.axis[axis] = axis == 2 ? 0 : -LIMIT_BOUNDARY;
        above.min.axis[axis] = LIMIT_BOUNDARY;
        add_clipped_box(maker, below, region);
        add_clipped_box(maker, above, region);
    }
}

static Collider *finish(BrickColliders *maker)
{
    Collider *collider = collider_compound(maker->parts.items, maker->parts.count);
    maker->parts.count = 0;
    return collider;
}

Collider *collider_of_region(BrickColliders *maker, const World *world, const PlacedGridList *others,
                             Box region)
{
    add_outside(maker, region);
    add_grid(maker, world, GRID_MAIN, region, (Frame){region.min, pose_identity()});
    for (size_t i = 0; i < others->count; i++) {
        const PlacedGrid *grid = &others->items[i];
        if (!box_overlaps(grid->box, region))
            continue;
        const Box clip = box_enclosing(bounds_moved(bounds_of(region), pose_inverse(grid->pose)));
        const Pose pose = {vec3_sub(grid->pose.position, vec3_of(region.min)), grid->pose.rotation};
        add_grid(maker, world, grid->id, clip, (Frame){int3(0, 0, 0), pose});
    }
    return finish(maker);
}

Collider *collider_of_brick(BrickColliders *maker, const Catalog *catalog, const Brick *brick)
{
    const Frame frame = {brick->position, pose_identity()};
    add_brick(maker, catalog, brick, brick_box(catalog, brick), frame);
    flush_boxes(maker, frame);
    return finish(maker);
}
