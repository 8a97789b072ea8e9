#include "tools/aim.h"
#include "world/stock_gates.h"

// The board of an open microchip, if that is nearer.
static void aim_at_board(const World *world, const Entity *entity, Ray view, float reach, Aim *aim)
{
    const Catalog *catalog = world_catalog(world);
    const Grid *grid = world_grid(world, entity->index);
    if ((grid && grid_is_collapsed(grid)) || !entity_is_microchip(catalog, entity) ||
        entity_is_collapsed(catalog, entity))
        return;
    const Box board = microchip_board(world, entity);
    const Ray ray = ray_into(entity_pose(entity), view);
    const float distance = ray.direction.z < 0 ? ((float)board.min.z - ray.origin.z) / ray.direction.z : -1;
    Vec3 point = vec3_add_scaled(ray.origin, ray.direction, distance);
    point.z = (float)board.min.z;
    if (distance > 0 && distance < (aim->is_on_something ? aim->distance - 0.01F : reach) &&
        point.x >= (float)board.min.x && point.x <= (float)board.max.x && point.y >= (float)board.min.y &&
        point.y <= (float)board.max.y)
        *aim = (Aim){.is_on_something = true,
                     .grid = entity->index,
                     .distance = distance,
                     .point = point,
                     .normal = vec3(0, 0, 1),
                     .anchor = int3(0, 0, board.min.z),
                     .up = SIDE_Z_POS};
}

Aim aim_at_solids(const World *world, Ray ray, float reach, uint16_t flags)
{
    Aim aim = {0};
    if (ray.origin.z >= 0 && ray.direction.z < 0 && ray.origin.z <= -ray.direction.z * reach) {
        reach = ray.origin.z / -ray.direction.z;
        aim = (Aim){.is_on_something = true,
                    .grid = GRID_MAIN,
                    .distance = reach,
                    .normal = vec3(0, 0, 1),
                    .up = SIDE_Z_POS};
        aim.point = vec3_add_scaled(ray.origin, ray.direction, reach);
        aim.point.z = 0;
    }
    RayHit hit;
    Brick brick;
    // A brick whose top is level with the ground wins over it, whichever way rounding falls.
    if (world_cast_ray(world, ray, reach + 0.01F, flags, &hit) && world_get(world, hit.brick, &brick))
        aim = (Aim){true, hit.brick, brick, hit.grid, hit.distance, hit.point, hit.normal, {{0}}, SIDE_Z_POS};
    return aim;
}

Aim aim_along(const World *world, Ray ray, float reach, uint16_t flags)
{
    Aim aim = aim_at_solids(world, ray, reach, flags);
    for (size_t i = 0; i < world_entity_count(world); i++)
        aim_at_board(world, world_entity_at(world, i), ray, reach, &aim);
    return aim;
}

Ray ray_in_grid(const World *world, GridId grid, Ray ray)
{
    return ray_into(world_grid_pose(world, grid), ray);
}

static void look_into(const Catalog *catalog, const Cell *cell, GridId grid, Ray ray, Aim *nearest)
{
    for (size_t i = 0; i < cell->fitted.count; i++) {
        const uint32_t row = cell->fitted.items[i].row;
        float distance;
        if (cell->fitted.items[i].fittings->components.count &&
            ray_enters_box(ray, cell_brick_box(cell, catalog, row), nearest->distance, &distance))
            *nearest =
                (Aim){true,          cell->ids[row], cell_brick(cell, row),
                      grid,          distance,       vec3_add_scaled(ray.origin, ray.direction, distance),
                      vec3(0, 0, 1), {{0}},          SIDE_Z_POS};
    }
}

Aim aim_through(const World *world, Ray ray, float reach)
{
    Aim nearest = {.distance = reach};
    CellList cells = {0};
    for (size_t i = 0; i < world_grid_count(world); i++) {
        const Grid *grid = world_grid_at(world, i);
        const Ray local = ray_in_grid(world, grid_id(grid), ray);
        const Vec3 end = vec3_add_scaled(local.origin, local.direction, reach);
        cells.count = 0;
        if (!grid_is_collapsed(grid))
            grid_find_cells(grid,
                            box_enclosing((Bounds){vec3_min(local.origin, end), vec3_max(local.origin, end)}),
                            &cells);
        for (size_t at = 0; at < cells.count; at++)
            look_into(world_catalog(world), cells.items[at], grid_id(grid), local, &nearest);
    }
    array_free(&cells);
    return nearest.id ? nearest : (Aim){0};
}
