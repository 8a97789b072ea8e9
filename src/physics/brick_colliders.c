#include "physics/brick_colliders.h"

#include "base/hash.h"
#include "world/gears.h"
#include "world/parts/part.h"
#include "world/parts/spinner.h"
#include <string.h>

#define INSET 0.1F // units
enum { MOST_SHARED_BOXES = 1 << 14 };

void brick_colliders_free(BrickColliders *maker)
{
    for (size_t i = 0; i < maker->hulls.count; i++)
        collider_release(maker->hulls.items[i]);
    body_shapes_free(&maker->body_shapes);
    shared_colliders_free(&maker->shared);
    map_free(&maker->first_hull_of_kind);
    map_free(&maker->round_of_body);
    map_free(&maker->box_of_size);
    map_free(&maker->slice_of_size);
    array_free(&maker->hulls);
    array_free(&maker->places);
    array_free(&maker->shaped);
    array_free(&maker->boxes);
    array_free(&maker->parts);
    array_free(&maker->extents);
}

static uint32_t first_hull_of(BrickColliders *maker, const Catalog *catalog, KindId kind, bool is_inset)
{
    const uint64_t key = (uint64_t)kind << 1 | is_inset;
    uint32_t first = map_get(&maker->first_hull_of_kind, key);
    if (first != MAP_NONE)
        return first;
    first = (uint32_t)maker->hulls.count;
    map_put(&maker->first_hull_of_kind, key, first);
    const Geometry *geometry = catalog_geometry(catalog, kind);
    const Vec3 half = vec3_of(catalog_kind(catalog, kind)->half);
    Vec3 *points = mem_copy(geometry->points.items, geometry->points.count, sizeof *points);
    for (size_t i = 0; is_inset && i < 3 * geometry->points.count; i++)
        points[i / 3].axis[i % 3] *= 1 - INSET / float_max(half.axis[i % 3], 1);
    for (size_t i = 0; i < geometry->pieces.count; i++) {
        const ConvexPiece *piece = &geometry->pieces.items[i];
        array_push(&maker->hulls, collider_hull(points + piece->first_point, piece->point_count));
    }
    free(points);
    return first;
}

void brick_colliders_prepare(BrickColliders *maker, const Catalog *catalog, KindId kind)
{
    first_hull_of(maker, catalog, kind, false);
}

// A gear's solid leaves out its teeth, and room for its axle to turn in. They weigh all the same.
static Mass mass_of_teeth(GearForm form, Vec3 half)
{
    const float area = 3.6F, room = 14, radius = gear_radius(form, half.x); // a tooth's section; the room's
    if (form == GEAR_RACK) {
        Mass teeth = mass_of_box(area * 2 * half.x / RACK_PITCH * 2 * half.y, vec3(half.x, half.y, 1));
        teeth.centre.z = half.z - 1;
        return teeth;
    }
    const float volume = area * TEETH_PER_RADIUS * radius * 2 * half.z,
                across = (radius * radius / 2 + half.z * half.z / 3) * volume;
    const Mass teeth = {volume, vec3(0, 0, 0), mat3_diagonal(vec3(across, across, volume * radius * radius))};
    return mass_joined(teeth, mass_of_box(form == GEAR_RING ? 0 : room * 2 * half.z, vec3(3, 3, half.z)));
}

Mass mass_of_kind(BrickColliders *maker, const Catalog *catalog, KindId kind)
{
    const Vec3 half = vec3_of(catalog_kind(catalog, kind)->half);
    if (catalog_kind(catalog, kind)->is_box)
        return mass_of_box(8 * half.x * half.y * half.z, half);
    const uint32_t first = first_hull_of(maker, catalog, kind, false);
    Mass mass = {0};
    for (size_t i = 0; i < catalog_geometry(catalog, kind)->pieces.count; i++)
        if (maker->hulls.items[first + i] &&
            leaf_shows(catalog_geometry(catalog, kind)->pieces.items[i].leaf, 0))
            mass = mass_joined(mass, collider_mass(maker->hulls.items[first + i]));
    const GearForm form = gear_form_of(catalog_text(catalog, catalog_kind(catalog, kind)->asset));
    return gear_is_toothed(form) ? mass_joined(mass, mass_of_teeth(form, half)) : mass;
}

Vec3 round_half(BrickColliders *maker, const Catalog *catalog, const Entity *entity)
{
    const Geometry *geometry = body_shape(&maker->body_shapes, catalog, entity->type);
    if (!geometry)
        return vec3(0, 0, 0);
    const Vec3 most = geometry->pieces.items[0].bounds.max;
    return vec3_scale(vec3(roundf(most.x), roundf(most.x), roundf(most.z)), entity_scale(entity));
}

Collider *collider_of_round(BrickColliders *maker, const Catalog *catalog, const Entity *entity)
{
    const Vec3 half = round_half(maker, catalog, entity);
    const uint64_t key = hash_bytes(&half, sizeof half);
    if (map_get(&maker->round_of_body, key) == MAP_NONE) {
        map_put(&maker->round_of_body, key, (uint32_t)maker->hulls.count);
        array_push(&maker->hulls, half.x == half.z ? collider_sphere(half.x)
                                                   : collider_cylinder(half.x, half.z, half.z / 2));
    }
    return maker->hulls.items[map_get(&maker->round_of_body, key)];
}

static void add_clipped_box(BrickColliders *maker, Box box, Box clip)
{
    box = (Box){int3_max(box.min, clip.min), int3_min(box.max, clip.max)};
    if (box.min.x < box.max.x && box.min.y < box.max.y && box.min.z < box.max.z)
        array_push(&maker->boxes, box);
}

// All slices of all spinners of one size share a hull.
static void add_spinner(BrickColliders *maker, const Form *form, Pose pose)
{
    Vec3 points[SPINNER_SLICE_POINTS];
    const size_t count = (size_t)spinner_slice(form, points);
    const uint64_t key = hash_bytes(points, count * sizeof *points);
    if (map_get(&maker->slice_of_size, key) == MAP_NONE) {
        map_put(&maker->slice_of_size, key, (uint32_t)maker->hulls.count);
        array_push(&maker->hulls, collider_hull(points, count));
    }
    const Collider *slice = maker->hulls.items[map_get(&maker->slice_of_size, key)];
    for (int i = 0; slice && i < spinner_slice_count(form); i++) {
        const Pose placed = pose_mul(pose, spinner_slice_pose(form, i));
        array_push(&maker->parts, (ColliderPart){.collider = slice, .pose = placed});
        array_push(&maker->extents,
                   (Extent){bounds_moved(collider_bounds(slice, vec3(0, 0, 0)), placed), false});
    }
}

static void add_brick(BrickColliders *maker, const Catalog *catalog, const Brick *brick, uint8_t open_leaves,
                      const Cutout *cutout)
{
    const Box box = brick_box(catalog, brick);
    if (catalog_kind(catalog, brick->kind)->is_box) {
        add_clipped_box(maker, box, cutout->clip);
        return;
    }
    const Pose pose = {vec3_of(int3_sub(brick->position, cutout->origin)),
                       orientation_quat(brick->orientation)};
    if (!box_overlaps(box, cutout->clip))
        return;
    if (brick_is_part(catalog, brick)) {
        const Form form = form_of(catalog_kind(catalog, brick->kind)->shape);
        if (form.kind == FORM_SPINNER) {
            add_spinner(maker, &form, pose);
            return;
        }
    }
    const Geometry *geometry = catalog_geometry(catalog, brick->kind);
    const uint32_t first = first_hull_of(maker, catalog, brick->kind, cutout->is_inset);
    for (size_t i = 0; i < geometry->pieces.count; i++) {
        if (!maker->hulls.items[first + i] || !leaf_shows(geometry->pieces.items[i].leaf, open_leaves))
            continue;
        array_push(&maker->parts, (ColliderPart){.collider = maker->hulls.items[first + i], .pose = pose});
        array_push(&maker->extents, (Extent){bounds_moved(geometry->pieces.items[i].bounds, pose), false});
    }
}

// Bodies' boxes come in few sizes, and sharing them keeps a crowd of bodies in the processor's cache. NULL
// once there are many.
static const Collider *shared_box(BrickColliders *maker, Vec3 half)
{
    const uint64_t key = hash_bytes(&half, sizeof half);
    uint32_t at = map_get(&maker->box_of_size, key);
    if (at == MAP_NONE && maker->box_of_size.count < MOST_SHARED_BOXES) {
        map_put(&maker->box_of_size, key, at = (uint32_t)maker->hulls.count);
        array_push(&maker->hulls, collider_box(half));
    }
    return at == MAP_NONE ? NULL : maker->hulls.items[at];
}

static Collider *finish(BrickColliders *maker, const Cutout *cutout)
{
    (cutout->is_lasting ? boxes_cover : boxes_merge)(&maker->boxes);
    const float inset = cutout->is_inset ? INSET : 0;
    for (size_t i = 0; i < maker->boxes.count; i++) {
        const Box box = {int3_sub(maker->boxes.items[i].min, cutout->origin),
                         int3_sub(maker->boxes.items[i].max, cutout->origin)};
        const Vec3 half = vec3_scale(vec3_of(int3_sub(box.max, box.min)), 0.5F);
        const Vec3 solid = vec3_sub(half, vec3(inset, inset, inset));
        array_push(&maker->parts,
                   (ColliderPart){cutout->is_lasting ? shared_box(maker, solid) : NULL, solid,
                                  .pose = {vec3_add(vec3_of(box.min), half), quat_identity()}});
        array_push(&maker->extents, (Extent){bounds_of(box), true});
    }
    Collider *collider = cutout->is_lasting
                             ? shared_compound(&maker->shared, maker->parts.items, maker->parts.count)
                             : collider_compound(maker->parts.items, maker->parts.count);
    maker->parts.count = maker->boxes.count = 0;
    return collider;
}

static int compare_bricks(const void *first, const void *second)
{
    const Shaped *one = first, *other = second;
    const Brick *a = &one->brick, *b = &other->brick;
    for (int axis = 0; axis < 3; axis++)
        if (a->position.axis[axis] != b->position.axis[axis])
            return COMPARE(a->position.axis[axis], b->position.axis[axis]);
    return a->orientation != b->orientation ? COMPARE(a->orientation, b->orientation)
                                            : COMPARE(one->kind_hash, other->kind_hash);
}

// A replica may hold the same bricks in another order, and must get the same collider. Merging sorts the
// boxes.
static void add_grid(BrickColliders *maker, const World *world, const Cutout *cutout)
{
    const Catalog *catalog = world_catalog(world);
    maker->places.count = maker->shaped.count = 0;
    world_find_bricks(world, cutout->grid, cutout->clip, &maker->places);
    for (size_t i = 0; i < maker->places.count; i++) {
        const Brick brick = cell_brick(maker->places.items[i].cell, maker->places.items[i].row);
        if (!(brick.traits.flags & cutout->flag))
            continue;
        if (catalog_kind(catalog, brick.kind)->is_box)
            add_brick(maker, catalog, &brick, 0, cutout);
        else
            array_push(&maker->shaped,
                       (Shaped){brick, catalog_kind(catalog, brick.kind)->hash,
                                brick_is_part(catalog, &brick)
                                    ? leaves_open(catalog, cell_fittings(maker->places.items[i].cell,
                                                                         maker->places.items[i].row))
                                    : 0});
    }
    array_sort(&maker->shaped, compare_bricks);
    for (size_t i = 0; i < maker->shaped.count; i++)
        add_brick(maker, catalog, &maker->shaped.items[i].brick, maker->shaped.items[i].open_leaves, cutout);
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

Collider *collider_of_cutout(BrickColliders *maker, const World *world, const Cutout *cutout)
{
    maker->extents.count = 0;
    if (cutout->has_outside)
        add_outside(maker, cutout->clip);
    add_grid(maker, world, cutout);
    return finish(maker, cutout);
}

Collider *collider_of_brick(BrickColliders *maker, const Catalog *catalog, const Brick *brick)
{
    const Cutout cutout = {.clip = brick_box(catalog, brick), .origin = brick->position};
    maker->extents.count = 0;
    add_brick(maker, catalog, brick, UINT8_MAX, &cutout); // one may stand in a doorway
    return finish(maker, &cutout);
}
