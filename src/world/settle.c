// world_settle: turns a prefab into a world that stands on the ground.
#include "world/splice.h"

enum { STUD = 10 };

static Bounds entity_bounds(const World *world, const Entity *entity)
{
    const Pose pose = world_grid_pose(world, entity->index);
    Bounds bounds = bounds_empty();
    Geometry *body = entity_geometry(catalog_text(world->catalog, entity->type));
    if (!body)
        return bounds;
    const float scale = entity_scale(entity);
    for (size_t i = 0; i < body->points.count; i++) {
        const Vec3 point = pose_apply(pose, vec3_scale(body->points.items[i], scale));
        bounds = bounds_union(bounds, (Bounds){point, point});
    }
    geometry_destroy(body);
    return bounds;
}

// Brick by brick, since a tilted grid's own bounds would leave the prefab floating.
static Bounds bricks_bounds(const World *world, const Grid *grid, Pose pose)
{
    Bounds bounds = bounds_empty();
    if (grid->id == GRID_MAIN)
        return bounds_moved(bounds_of(grid_bounds(grid)), pose);
    for (size_t chunk = 0; chunk < grid->chunks.count; chunk++) {
        const CellList *cells = &grid->chunks.items[chunk].cells;
        for (size_t i = 0; i < cells->count; i++)
            for (uint32_t row = 0; row < cells->items[i]->count; row++)
                bounds = bounds_union(
                    bounds,
                    bounds_moved(bounds_of(cell_brick_box(cells->items[i], world->catalog, row)), pose));
    }
    return bounds;
}

// In the entities' frame.
static Bounds prefab_bounds(const World *world)
{
    const Pose lined_up = {vec3_of(world->about.prefab_offset), quat_identity()};
    Bounds bounds = bounds_empty();
    for (size_t i = 0; i < world->grids.count; i++) {
        const Grid *grid = world->grids.items[i];
        const Pose pose = grid->id == GRID_MAIN ? lined_up : world_grid_pose(world, grid->id);
        bounds = bounds_union(bounds, bricks_bounds(world, grid, pose));
    }
    for (size_t i = 0; i < world->entities.count; i++)
        bounds = bounds_union(bounds, entity_bounds(world, &world->entities.items[i]));
    return bounds;
}

static int compare_places(const void *a, const void *b)
{
    const BrickPlace *first = a, *second = b;
    return COMPARE(first->cell->ids[first->row], second->cell->ids[second->row]);
}

static void shift_main_grid(World *world, Int3 shift)
{
    const Grid *grid = world_grid(world, GRID_MAIN);
    ARRAY(BrickPlace) places = {0};
    for (size_t chunk = 0; chunk < grid->chunks.count; chunk++) {
        const CellList *cells = &grid->chunks.items[chunk].cells;
        for (size_t i = 0; i < cells->count; i++)
            for (uint32_t row = 0; row < cells->items[i]->count; row++)
                array_push(&places, (BrickPlace){GRID_MAIN, cells->items[i], row});
    }
    array_sort(&places, compare_places);

    Splice splice = {0};
    for (size_t i = 0; i < places.count; i++) {
        const BrickPlace place = places.items[i];
        Brick brick = cell_brick(place.cell, place.row);
        splice_remove(&splice, GRID_MAIN, place.cell->ids[place.row], brick.position);
        brick.position = int3_add(brick.position, shift);
        splice_put(&splice, GRID_MAIN, place.cell->ids[place.row], &brick,
                   cell_fittings(place.cell, place.row));
    }
    splice_commit(&splice, world, NULL);
    array_free(&places);
}

static bool within_limit(Bounds bounds)
{
    const Box box = box_enclosing(bounds);
    const Box limit = box_grow((Box){0}, LIMIT_COORDINATE / 2);
    return box_equal(box_union(box, limit), limit);
}

static int32_t nearest_stud(float units)
{
    return (int32_t)lroundf(units / STUD) * STUD;
}

Err world_settle(World *world, Error *error)
{
    if (!world->about.is_prefab)
        return ERR_NONE;
    const Bounds bounds = prefab_bounds(world);
    const Int3 offset = world->about.prefab_offset;
    if (!bounds_is_empty(bounds)) {
        if (!within_limit(bounds) || !within_limit(bounds_of((Box){offset, offset})))
            return error_set(error, ERR_LIMIT, "the prefab reaches more than %d units from its centre",
                             LIMIT_COORDINATE / 2);
        const Vec3 centre = vec3_lerp(bounds.min, bounds.max, 0.5F);
        const Int3 shift =
            int3(nearest_stud((float)offset.x - centre.x), nearest_stud((float)offset.y - centre.y),
                 offset.z - (int32_t)lroundf(bounds.min.z));
        if (!int3_equal(shift, int3(0, 0, 0)))
            shift_main_grid(world, shift);
        for (size_t i = 0; i < world->entities.count; i++) {
            Vec3 *position = &world->entities.items[i].pose.position;
            *position = vec3_add(*position, vec3_of(int3_sub(shift, offset)));
        }
    }
    world->about.is_prefab = false;
    world->about.prefab_offset = int3(0, 0, 0);
    world->revision++;
    return ERR_NONE;
}
