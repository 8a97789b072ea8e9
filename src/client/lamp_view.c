#include "client/lamp_view.h"

#include "base/hash.h"
#include "render/lamp_tree.h"
#include "world/query.h"

enum { RED_OVERLAPS = 16, FACETS = 24, MOST_RINGS = 1500 };

void lamp_view_free(LampView *view)
{
    emitters_free(&view->emitters);
    free(view->overlaps);
    *view = (LampView){0};
}

void lamp_view_update(LampView *view, const World *world)
{
    const uint64_t revision =
        hash_join(hash_join((uintptr_t)world, world_revision(world)), world_motion_revision(world));
    if (view->revision == revision)
        return;
    lamp_view_free(view);
    view->revision = revision;
    for (size_t i = 0; i < world_grid_count(world); i++) {
        const Grid *grid = world_grid_at(world, i);
        CellList cells = {0};
        Emitters own = {0};
        if (!grid_is_collapsed(grid))
            grid_find_cells(grid, grid_bounds(grid), &cells);
        emitters_find(world_catalog(world), &cells, &own);
        emitters_place(&own, world_grid_pose(world, grid_id(grid)), &view->emitters);
        emitters_free(&own);
        array_free(&cells);
    }
    const LampList *lamps = &view->emitters.lamps;
    LampTree *tree = lamp_tree_create(lamps);
    lamp_tree_count_overlaps(tree, view->overlaps = NEW_ARRAY(uint32_t, lamps->count));
    lamp_tree_destroy(tree);
    for (size_t i = 0; i < lamps->count; i++) {
        view->most_overlaps =
            view->overlaps[i] > view->most_overlaps ? view->overlaps[i] : view->most_overlaps;
        view->mean_overlaps += view->overlaps[i] / (double)lamps->count;
    }
}

// Each is a spot. Those that are large on the screen also have a ring at their reach.
void lamp_view_add_decals(const LampView *view, Vec3 eye, DecalList *out)
{
    int rings = 0;
    for (size_t i = 0; i < view->emitters.lamps.count; i++) {
        const Lamp *lamp = &view->emitters.lamps.items[i];
        const float heat = float_min((float)view->overlaps[i] / RED_OVERLAPS, 1),
                    distance = vec3_length(vec3_sub(lamp->position, eye)), size = distance * 0.003F + 1;
        const Rgb color = {(uint8_t)(255 * float_min(2 * heat, 1)),
                           (uint8_t)(230 * float_min(2 - 2 * heat, 1)), 20};
        array_push(out, (Decal){vec3_sub(lamp->position, vec3(size, size, size)),
                                vec3(2 * size, 2 * size, 2 * size), .half_width = size, .color = color,
                                .opacity = 255});
        const int facets = lamp->radius > distance / 30 && rings++ < MOST_RINGS ? FACETS : 0;
        for (int facet = 0; facet < facets; facet++) {
            const Vec3 from = vec3_scale(direction_of((float)facet * 2 * PI / FACETS, 0), lamp->radius),
                       to = vec3_scale(direction_of((float)(facet + 1) * 2 * PI / FACETS, 0), lamp->radius);
            array_push(out, (Decal){vec3_add(lamp->position, from), vec3_sub(to, from), .half_width = 0.1F,
                                    .color = color, .opacity = 150});
        }
    }
}
