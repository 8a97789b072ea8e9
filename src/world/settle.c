// world_settle: turns a prefab into a world that stands on the ground.
#include "world/body_shapes.h"
#include "world/edit.h"
#include "world/mechanisms.h"
#include "world/splice.h"
#include "world/survey.h"

enum { STUD = 10, MOST_REACH = LIMIT_COORDINATE / 4 }; // units

static Bounds bodies_bounds(const World *world)
{
    BodyShapes shapes = {0};
    Bounds bounds = bounds_empty();
    for (size_t i = 0; i < world->entities.count; i++)
        bounds = bounds_union(bounds, body_bounds(&shapes, world->catalog, &world->entities.items[i]));
    body_shapes_free(&shapes);
    return bounds;
}

// Brick by brick, since a tilted grid's own bounds would leave the prefab floating.
static Bounds bricks_bounds(const World *world, const Grid *grid, Pose pose)
{
    Bounds bounds = bounds_empty();
    if (grid->id == GRID_MAIN)
        return bounds_moved(bounds_of(grid_bounds(grid)), pose);
    CellList cells = grid_cells(grid);
    for (size_t i = 0; i < cells.count; i++)
        for (uint32_t row = 0; row < cells.items[i]->count; row++)
            bounds = bounds_union(
                bounds, bounds_moved(bounds_of(cell_brick_box(cells.items[i], world->catalog, row)), pose));
    array_free(&cells);
    return bounds;
}

// In the entities' frame.
static Bounds prefab_bounds(const World *world)
{
    const Pose lined_up = {vec3_of(world->about.prefab_offset), quat_identity()};
    Bounds bounds = bounds_empty();
    for (size_t i = 0; i < world->grids.count; i++) {
        const Grid *grid = world->grids.items[i];
        const Pose pose = grid->id == GRID_MAIN ? lined_up : grid->pose;
        if (!grid->is_collapsed)
            bounds = bounds_union(bounds, bricks_bounds(world, grid, pose));
    }
    return bounds_union(bounds, bodies_bounds(world));
}

static int compare_places(const void *a, const void *b)
{
    const BrickPlace *first = a, *second = b;
    return COMPARE(first->cell->ids[first->row], second->cell->ids[second->row]);
}

// Its bricks go to `target`, which may be itself.
static void shift_main_grid(World *world, Int3 shift, GridId target)
{
    CellList cells = grid_cells(world_grid(world, GRID_MAIN));
    ARRAY(BrickPlace) places = {0};
    for (size_t i = 0; i < cells.count; i++)
        for (uint32_t row = 0; row < cells.items[i]->count; row++)
            array_push(&places, (BrickPlace){GRID_MAIN, cells.items[i], row});
    array_free(&cells);
    array_sort(&places, compare_places);

    Splice splice = {0};
    for (size_t i = 0; i < places.count; i++) {
        const BrickPlace place = places.items[i];
        Brick brick = cell_brick(place.cell, place.row);
        splice_remove(&splice, GRID_MAIN, place.cell->ids[place.row], brick.position);
        brick.position = int3_add(brick.position, shift);
        splice_put(&splice, target, place.cell->ids[place.row], &brick, cell_fittings(place.cell, place.row));
    }
    splice_commit(&splice, world, NULL);
    array_free(&places);
}

static bool is_within(Box box, int32_t reach)
{
    return box_holds(box_grow((Box){0}, reach), box);
}

static int32_t nearest_stud(float units)
{
    return (int32_t)lroundf(units / STUD) * STUD;
}

// So that nothing ends up past the limit, where it could be saved but not loaded again.
static bool may_move(const World *world, Bounds bounds)
{
    const Int3 offset = world->about.prefab_offset;
    for (size_t i = 0; i < world->entities.count; i++) {
        const Vec3 position = world->entities.items[i].pose.position;
        bounds = bounds_union(bounds, (Bounds){position, position});
    }
    return is_within(box_enclosing(bounds), MOST_REACH) && is_within((Box){offset, offset}, LIMIT_COORDINATE);
}

static void rest_on_ground(World *world, Bounds bounds)
{
    const Int3 offset = world->about.prefab_offset;
    const Vec3 centre = vec3_lerp(bounds.min, bounds.max, 0.5F);
    const Int3 shift =
        int3(nearest_stud((float)offset.x - centre.x), nearest_stud((float)offset.y - centre.y),
             offset.z - (int32_t)lroundf(bounds.min.z));
    if (!int3_equal(shift, int3(0, 0, 0)))
        shift_main_grid(world, shift, GRID_MAIN);
    for (size_t i = 0; i < world->entities.count; i++) {
        Entity entity = world->entities.items[i];
        entity.pose.position = vec3_add(entity.pose.position, vec3_of(int3_sub(shift, offset)));
        entity.has_strayed = false;
        world_put_entity(world, &entity);
    }
}

static Err lift_main_grid(World *world, Error *error)
{
    const Box bounds = grid_bounds(world_grid(world, GRID_MAIN));
    Int3 centre;
    for (int axis = 0; axis < 3; axis++)
        centre.axis[axis] = int_floor_div(bounds.min.axis[axis] + bounds.max.axis[axis], 2);
    Entity carrier;
    TRY(entity_make(world->catalog, GRID_ENTITY, world_next_entity_index(world, 0),
                    (Pose){vec3_of(centre), quat_identity()}, &carrier, error));
    const Err result = entity_check(world->catalog, &carrier, error);
    if (result == ERR_NONE) {
        const Traits traits = grid_chunk_at(world_grid(world, GRID_MAIN), 0)->cells.items[0]->traits[0];
        carrier.owner = traits.owner;
        carrier.original_owner = traits.original_owner;
        world_put_entity(world, &carrier);
        shift_main_grid(world, int3_scale(centre, -1), carrier.index);
    }
    blob_release(carrier.data);
    return result;
}

Err world_settle(World *world, Error *error)
{
    if (!world->about.is_prefab)
        return ERR_NONE;
    const Bounds bounds = prefab_bounds(world);
    if (!bounds_is_empty(bounds)) {
        if (!may_move(world, bounds))
            return error_set(error, ERR_LIMIT, "the prefab reaches more than %d units from its centre",
                             MOST_REACH);
        rest_on_ground(world, bounds);
    }
    if (main_grid_should_move(world))
        TRY(lift_main_grid(world, error));
    world->about.is_prefab = world->about.is_moving_prefab = false;
    world->about.prefab_offset = int3(0, 0, 0);
    world->revision++;
    return ERR_NONE;
}
