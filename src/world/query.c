#include "world/query.h"

#include "world/convex.h"
#include "world/parts/part.h"
#include "world/storage.h"

enum { MOST_HEAPED_PARTS = 64, HEAP_REACH = 10 }; // with their centres within so many units

void grid_find_cells(const Grid *grid, Box box, CellList *out)
{
    cell_tree_find(&grid->tree, box, out);
}

void world_find_bricks(const World *world, GridId grid, Box box, PlaceList *out)
{
    const Grid *searched = world_grid(world, grid);
    CellList cells = {0};
    if (searched)
        grid_find_cells(searched, box, &cells);
    for (size_t i = 0; i < cells.count; i++) {
        const Cell *cell = cells.items[i];
        for (uint32_t group = 0; group < cell_group_count(cell); group++) {
            if (!box_touches(cell->group_bounds[group], box))
                continue;
            for (uint32_t row = group * CELL_GROUP; row < cell_group_end(cell, group); row++)
                if (box_touches(cell_brick_box(cell, world->catalog, row), box))
                    array_push(out, (BrickPlace){grid, cell, row});
        }
    }
    array_free(&cells);
}

static bool cell_is_clear(const Cell *cell, const Catalog *catalog, Box box)
{
    for (uint32_t group = 0; group < cell_group_count(cell); group++) {
        if (!box_overlaps(cell->group_bounds[group], box))
            continue;
        for (uint32_t row = group * CELL_GROUP; row < cell_group_end(cell, group); row++)
            if (box_overlaps(cell_brick_box(cell, catalog, row), box))
                return false;
    }
    return true;
}

bool world_is_clear(const World *world, GridId grid, Box box)
{
    const Grid *searched = world_grid(world, grid);
    CellList cells = {0};
    if (searched)
        grid_find_cells(searched, box, &cells);
    bool is_clear = true;
    for (size_t i = 0; i < cells.count && is_clear; i++)
        is_clear = cell_is_clear(cells.items[i], world->catalog, box);
    array_free(&cells);
    return is_clear;
}

static Solid solid_of(const Catalog *catalog, const Brick *brick)
{
    return (Solid){catalog_geometry(catalog, brick->kind), brick->position, brick->orientation};
}

static bool bricks_overlap(const Catalog *catalog, const Brick *a, const Brick *b)
{
    if (!box_overlaps(brick_box(catalog, a), brick_box(catalog, b)))
        return false;
    if (brick_is_part(catalog, a) || brick_is_part(catalog, b)) // a wall must reach into a floor and a roof
        return a->kind == b->kind && a->orientation == b->orientation && int3_equal(a->position, b->position);
    if (catalog_kind(catalog, a->kind)->is_box && catalog_kind(catalog, b->kind)->is_box)
        return true;
    return solids_overlap(solid_of(catalog, a), solid_of(catalog, b));
}

static bool are_heaped(const Catalog *catalog, const Brick *a, const Brick *b)
{
    return brick_is_part(catalog, a) && brick_is_part(catalog, b) &&
           vec3_length(vec3_of(int3_sub(a->position, b->position))) <= HEAP_REACH;
}

BrickId world_find_overlap(const World *world, GridId grid, const Brick *brick,
                           bool (*ignore)(const void *context, BrickId id), const void *context)
{
    PlaceList near = {0};
    world_find_bricks(world, grid, brick_box(world->catalog, brick), &near);
    BrickId found = 0;
    for (size_t i = 0, heaped = 0; i < near.count && !found; i++) {
        const BrickPlace place = near.items[i];
        const Brick other = cell_brick(place.cell, place.row);
        const BrickId id = place.cell->ids[place.row];
        if (ignore && ignore(context, id))
            continue;
        heaped += are_heaped(world->catalog, brick, &other);
        if (heaped == MOST_HEAPED_PARTS || bricks_overlap(world->catalog, brick, &other))
            found = id;
    }
    array_free(&near);
    return found;
}

typedef struct {
    const Catalog *catalog;
    uint16_t flags;
    int64_t effort;
    GridId grid;
    Ray ray;     // in that grid's frame
    RayHit best; // its distance is the reach that is left
} RaySearch;

static void cast_at_brick(RaySearch *search, const Cell *cell, uint32_t row)
{
    float distance;
    Vec3 normal;
    if ((cell->traits[row].flags & search->flags) != search->flags ||
        !ray_enters_box(search->ray, cell_brick_box(cell, search->catalog, row), search->best.distance,
                        &distance))
        return;
    const Brick brick = cell_brick(cell, row);
    const uint8_t open =
        brick_is_part(search->catalog, &brick) ? leaves_open(search->catalog, cell_fittings(cell, row)) : 0;
    if (solid_cast_ray(solid_of(search->catalog, &brick), open, search->ray, search->best.distance, &distance,
                       &normal))
        search->best = (RayHit){cell->ids[row], search->grid, distance,
                                vec3_add_scaled(search->ray.origin, search->ray.direction, distance), normal};
}

static void cast_at_cell(void *context, const Cell *cell)
{
    RaySearch *search = context;
    for (uint32_t group = 0; group < cell_group_count(cell) && search->effort > 0; group++) {
        float distance;
        search->effort--;
        if (!ray_enters_box(search->ray, cell->group_bounds[group], search->best.distance, &distance))
            continue;
        search->effort -= CELL_GROUP;
        for (uint32_t row = group * CELL_GROUP; row < cell_group_end(cell, group); row++)
            cast_at_brick(search, cell, row);
    }
}

bool world_cast_ray_sparingly(const World *world, Ray ray, float reach, uint16_t flags, int64_t *effort,
                              RayHit *hit)
{
    bool has_hit = false;
    for (size_t i = 0; *effort > 0 && i < world->grids.count; i++)
        has_hit |= grid_cast_ray(world, world->grids.items[i], ray, has_hit ? hit->distance : reach, flags,
                                 effort, hit);
    return has_hit;
}

bool world_cast_ray(const World *world, Ray ray, float reach, uint16_t flags, RayHit *hit)
{
    return world_cast_ray_sparingly(world, ray, reach, flags, &(int64_t){INT64_MAX}, hit);
}

// By a ball around its origin, which spares turning the ray for each of many small grids.
static bool is_out_of_reach(const Grid *grid, Ray ray, float reach)
{
    const Box box = cell_tree_bounds(&grid->tree);
    const Vec3 farthest = vec3_max(vec3_scale(vec3_of(box.min), -1), vec3_of(box.max)),
               way = vec3_sub(grid->pose.position, ray.origin),
               aside =
                   vec3_add_scaled(way, ray.direction, -float_clamp(vec3_dot(way, ray.direction), 0, reach));
    return vec3_dot(aside, aside) > 1.1F * vec3_dot(farthest, farthest) + 4;
}

bool grid_cast_ray(const World *world, const Grid *grid, Ray ray, float reach, uint16_t flags,
                   int64_t *effort, RayHit *hit)
{
    if (grid->id != GRID_MAIN && is_out_of_reach(grid, ray, reach)) {
        --*effort;
        return false;
    }
    RaySearch search = {world->catalog,        flags, *effort, grid->id, ray_into(grid->pose, ray),
                        .best.distance = reach};
    if (!grid->is_collapsed)
        cell_tree_cast(&grid->tree, search.ray, &search.best.distance, cast_at_cell, &search);
    *effort = search.effort - 1;
    if (search.best.brick)
        *hit = search.best;
    return search.best.brick != 0;
}
