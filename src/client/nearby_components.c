#include "client/nearby_components.h"

#include "world/query.h"

static void add_from(const Cell *cell, Name type, Vec3 point, int32_t reach, NearComponentList *out)
{
    for (const FittedRow *row = cell->fitted.items; row < array_end(&cell->fitted); row++) {
        const Component *component = fittings_find(row->fittings, type);
        const float distance =
            component ? vec3_length(vec3_sub(vec3_of(cell_position(cell, row->row)), point)) : INFINITY;
        if (distance < (float)reach)
            array_push(out, (NearComponent){cell->ids[row->row], component, distance});
    }
}

static int nearest_first(const void *a, const void *b)
{
    return COMPARE(((const NearComponent *)a)->distance, ((const NearComponent *)b)->distance);
}

NearComponentList components_near(const World *world, const char *type, Vec3 point, int32_t reach)
{
    NearComponentList found = {0};
    Name name;
    if (!catalog_has_name(world_catalog(world), type) ||
        catalog_add_name(world_catalog(world), type, &name, NULL) != ERR_NONE)
        return found;
    CellList cells = {0};
    for (size_t i = 0; i < world_grid_count(world); i++) {
        const Grid *grid = world_grid_at(world, i);
        const Vec3 local = pose_unapply(world_grid_pose(world, grid_id(grid)), point);
        cells.count = 0;
        if (!grid_is_collapsed(grid))
            grid_find_cells(grid, box_grow(box_enclosing((Bounds){local, local}), reach), &cells);
        for (size_t j = 0; j < cells.count; j++)
            add_from(cells.items[j], name, local, reach, &found);
    }
    array_free(&cells);
    array_sort(&found, nearest_first);
    return found;
}
