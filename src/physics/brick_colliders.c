#include "physics/brick_colliders.h"

#include <string.h>

void brick_colliders_free(BrickColliders *maker)
{
    for (size_t i = 0; i < maker->hulls.count; i++)
        collider_release(maker->hulls.items[i]);
    body_shapes_free(&maker->body_shapes);
    map_free(&maker->first_hull_of_kind);
    map_free(&maker->first_hull_of_body);
    array_free(&maker->hulls);
    array_free(&maker->places);
    array_free(&maker->shaped);
    array_free(&maker->boxes);
    array_free(&maker->parts);
    array_free(&maker->extents);
}

static void make_hulls(BrickColliders *maker, const Geometry *geometry, float scale)
{
    Vec3 *points = NEW_ARRAY(Vec3, geometry->points.count);
    for (size_t i = 0; i < geometry->points.count; i++)
        points[i] = vec3_scale(geometry->points.items[i], scale);
    for (size_t i = 0; i < geometry->pieces.count; i++) {
        const ConvexPiece *piece = &geometry->pieces.items[i];
        array_push(&maker->hulls, collider_hull(points + piece->first_point, piece->point_count));
    }
    free(points);
}

// `key` stands for the geometry and the scale in `first_hulls`.
static uint32_t first_hull_of(BrickColliders *maker, Map *first_hulls, uint64_t key, const Geometry *geometry,
                              float scale)
{
    uint32_t first = map_get(first_hulls, key);
    if (first == MAP_NONE) {
        first = (uint32_t)maker->hulls.count;
        map_put(first_hulls, key, first);
        make_hulls(maker, geometry, scale);
    }
    return first;
}

void brick_colliders_prepare(BrickColliders *maker, const Catalog *catalog, KindId kind)
{
    first_hull_of(maker, &maker->first_hull_of_kind, kind, catalog_geometry(catalog, kind), 1);
}

static void add_pieces(BrickColliders *maker, Map *first_hulls, uint64_t key, const Geometry *geometry,
                       float scale, Pose pose)
{
    const uint32_t first = first_hull_of(maker, first_hulls, key, geometry, scale);
    for (size_t i = 0; i < geometry->pieces.count; i++) {
        const Collider *hull = maker->hulls.items[first + i];
        if (!hull)
            continue;
        const Bounds piece = geometry->pieces.items[i].bounds;
        array_push(&maker->parts, (ColliderPart){.collider = hull, .pose = pose});
        array_push(
            &maker->extents,
            (Extent){bounds_moved((Bounds){vec3_scale(piece.min, scale), vec3_scale(piece.max, scale)}, pose),
                     false});
    }
}

static void add_body(BrickColliders *maker, const Catalog *catalog, const Placed *body, Pose pose)
{
    uint32_t scale_bits;
    memcpy(&scale_bits, &body->scale, sizeof scale_bits);
    add_pieces(maker, &maker->first_hull_of_body, (uint64_t)body->body << 32 | scale_bits,
               body_shape(&maker->body_shapes, catalog, body->body), body->scale, pose);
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
    const Pose local = {vec3_of(int3_sub(brick->position, frame.anchor)),
                        orientation_quat(brick->orientation)};
    add_pieces(maker, &maker->first_hull_of_kind, brick->kind, catalog_geometry(catalog, brick->kind), 1,
               pose_mul(frame.pose, local));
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
        const Quat turn = pose.rotation;
        array_push(&maker->extents, (Extent){bounds_moved((Bounds){vec3_scale(half, -1), half}, pose),
                                             turn.x == 0 && turn.y == 0 && turn.z == 0});
    }
    maker->boxes.count = 0;
}

static int compare_bricks(const void *first, const void *second)
{
    const Brick *a = first, *b = second;
    for (int axis = 0; axis < 3; axis++)
        if (a->position.axis[axis] != b->position.axis[axis])
            return COMPARE(a->position.axis[axis], b->position.axis[axis]);
    return COMPARE(a->orientation, b->orientation);
}

// A replica may hold the same bricks in another order, and must get the same collider. Merging sorts the
// boxes.
static void add_grid(BrickColliders *maker, const World *world, GridId grid, Box clip, Frame frame)
{
    const Catalog *catalog = world_catalog(world);
    maker->places.count = maker->shaped.count = 0;
    world_find_bricks(world, grid, clip, &maker->places);
    for (size_t i = 0; i < maker->places.count; i++) {
        const Brick brick = cell_brick(maker->places.items[i].cell, maker->places.items[i].row);
        if (!(brick.traits.flags & BRICK_STOPS_PLAYER))
            continue;
        if (catalog_kind(catalog, brick.kind)->is_box)
            add_brick(maker, catalog, &brick, clip, frame);
        else
            array_push(&maker->shaped, brick);
    }
    array_sort(&maker->shaped, compare_bricks);
    for (size_t i = 0; i < maker->shaped.count; i++)
        add_brick(maker, catalog, &maker->shaped.items[i], clip, frame);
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

Collider *collider_of_region(BrickColliders *maker, const World *world, const PlacedList *others, Box region)
{
    maker->extents.count = 0;
    add_outside(maker, region);
    add_grid(maker, world, GRID_MAIN, region, (Frame){region.min, pose_identity()});
    for (size_t i = 0; i < others->count; i++) {
        const Placed *other = &others->items[i];
        if (!box_overlaps(other->box, region))
            continue;
        const Pose pose = {vec3_sub(other->pose.position, vec3_of(region.min)), other->pose.rotation};
        if (other->body) {
            add_body(maker, world_catalog(world), other, pose);
            continue;
        }
        const Box clip = box_enclosing(bounds_moved(bounds_of(region), pose_inverse(other->pose)));
        add_grid(maker, world, other->id, clip, (Frame){int3(0, 0, 0), pose});
    }
    return finish(maker);
}

Collider *collider_of_brick(BrickColliders *maker, const Catalog *catalog, const Brick *brick)
{
    const Frame frame = {brick->position, pose_identity()};
    maker->extents.count = 0;
    add_brick(maker, catalog, brick, brick_box(catalog, brick), frame);
    flush_boxes(maker, frame);
    return finish(maker);
}
