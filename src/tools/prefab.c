#include "tools/prefab.h"

#include "base/words.h"
#include "tools/selection.h"
#include "world/convex.h"
#include "world/parts/part.h"
#include "world/query.h"
#include "world/survey.h"

enum { MOST_COMPARED = 4000 }; // bricks, for each preview

// The outermost studs or sockets that face that way, and of those the nearest to the middle.
static Box outermost_studs(const World *world, Side side, Surface surface, Int3 centre)
{
    const Catalog *catalog = world_catalog(world);
    const int32_t sign = side & 1 ? -1 : 1;
    Box best = box_empty();
    int64_t best_score = INT64_MIN;
    CellList cells = grid_cells(world_grid(world, GRID_MAIN));
    for (size_t i = 0; i < cells.count; i++) {
        for (uint32_t row = 0; row < cells.items[i]->count; row++) {
            const Brick brick = cell_brick(cells.items[i], row);
            const int32_t end = sign * brick.position.z + catalog_kind(catalog, brick.kind)->half.z;
            const int64_t score = (int64_t)end * (1 << 30) - abs(brick.position.x - centre.x) -
                                  abs(brick.position.y - centre.y);
            Box studs;
            if (score <= best_score || brick.orientation / 4 != SIDE_Z_POS ||
                !find_studs(catalog_geometry(catalog, brick.kind), side, surface, &studs))
                continue;
            best = shift_box((Shift){false, brick.orientation, int3_sub(brick.position, centre)}, studs);
            best_score = score;
        }
    }
    array_free(&cells);
    return best;
}

// As large a box as the bounds allow around the middle, with its corners on those studs' lattice.
static Box spread(Box studs, Box bounds)
{
    for (int axis = 0; axis < 2 && !box_is_empty(studs); axis++) {
        studs.min.axis[axis] -= (studs.min.axis[axis] - bounds.min.axis[axis]) / 10 * 10;
        studs.max.axis[axis] += (bounds.max.axis[axis] - studs.max.axis[axis]) / 10 * 10;
    }
    return studs;
}

Err prefab_create(World *world, Prefab **out, Error *error)
{
    const Box bounds = world_extent(world);
    Err result = ERR_NONE;
    if (box_is_empty(bounds))
        result = error_set(error, ERR_INVALID, _("it holds nothing to place"));
    else if (world_brick_count(world) > SELECTION_MAX_BRICKS)
        result = error_set(error, ERR_LIMIT, _("a prefab has at most %d bricks"), SELECTION_MAX_BRICKS);
    else if (!box_holds(box_grow((Box){0}, LIMIT_COORDINATE), bounds))
        result = error_set(error, ERR_LIMIT, _("it reaches past the edge of the world"));
    if (result != ERR_NONE) {
        world_destroy(world);
        return result;
    }
    Prefab *prefab = *out = NEW(Prefab);
    *prefab = (Prefab){.world = world, .key = world_content_hash(world, NULL)};
    for (int axis = 0; axis < 3; axis++)
        prefab->centre.axis[axis] = int_floor_div(bounds.min.axis[axis] + bounds.max.axis[axis], 2);
    const Box own = shift_box(shift_by(int3_scale(prefab->centre, -1)), bounds);
    const Box bottom = outermost_studs(world, SIDE_Z_NEG, SURFACE_UNDERSIDE, prefab->centre);
    prefab->pivots = pivots_make(own, spread(bottom, own),
                                 outermost_studs(world, SIDE_Z_POS, SURFACE_STUDS, prefab->centre));
    // A house is set down by its floor, and not by its chimney.
    prefab->pivots.of[PIVOT_EXPANDED_STUDS] =
        pivots_make(own, spread(bottom, own), box_empty()).of[PIVOT_EXPANDED_STUDS];
    return ERR_NONE;
}

Err prefab_of_part(const World *world, const Part *part, Prefab **out, Error *error)
{
    const Box bounds = part_bounds(world, part);
    if (box_is_empty(bounds))
        return error_set(error, ERR_MISSING, _("select something first"));
    // Around the origin, as Brickadia's are, and by whole studs.
    const Int3 sum = int3_add(bounds.min, bounds.max);
    World *copy;
    TRY(world_extract_part(world, part, shift_by(int3(-sum.x / 20 * 10, -sum.y / 20 * 10, -sum.z / 2)), &copy,
                           error));
    return prefab_create(copy, out, error);
}

Err prefab_mirrored(const Prefab *prefab, int axis, Prefab **out, Error *error)
{
    World *image;
    TRY(world_extract_all(prefab->world, shift_mirroring(axis), &image, error));
    return prefab_create(image, out, error);
}

void prefab_destroy(Prefab *prefab)
{
    if (prefab)
        world_destroy(prefab->world);
    free(prefab);
}

Shift prefab_shift(const Prefab *prefab, Orientation turn, Int3 position)
{
    return (Shift){false, turn, int3_sub(position, orient_int3(turn, prefab->centre))};
}

static Shift inverse_of(Shift shift)
{
    const Orientation back = orientation_inverse(shift.turn);
    return (Shift){false, back, int3_scale(orient_int3(back, shift.offset), -1)};
}

bool prefab_fills(const Prefab *prefab, Shift shift, Box box)
{
    return !world_is_clear(prefab->world, GRID_MAIN, shift_box(inverse_of(shift), box));
}

// `solid` is in the prefab's world, and `box` is its box.
static bool cuts(const Prefab *prefab, Solid solid, Box box)
{
    const Catalog *catalog = world_catalog(prefab->world);
    PlaceList near = {0};
    world_find_bricks(prefab->world, GRID_MAIN, box, &near);
    bool is_cut = false;
    for (size_t i = 0; i < near.count && !is_cut; i++) {
        const Brick own = cell_brick(near.items[i].cell, near.items[i].row);
        is_cut = !brick_is_part(catalog, &own) && box_overlaps(box, brick_box(catalog, &own)) &&
                 solids_overlap(solid,
                                (Solid){catalog_geometry(catalog, own.kind), own.position, own.orientation});
    }
    array_free(&near);
    return is_cut;
}

bool prefab_overlaps(const Prefab *prefab, Shift shift, const World *world, GridId grid)
{
    const Box own = grid_bounds(world_grid(prefab->world, GRID_MAIN));
    if (box_is_empty(own))
        return false;
    const Catalog *catalog = world_catalog(world);
    const Box region = shift_box(shift, own);
    const Shift back = inverse_of(shift);
    PlaceList standing = {0};
    world_find_bricks(world, grid, region, &standing);
    bool overlaps = false;
    for (size_t i = 0, compared = 0; i < standing.count && compared < MOST_COMPARED && !overlaps; i++) {
        const Brick brick = cell_brick(standing.items[i].cell, standing.items[i].row);
        const Box box = brick_box(catalog, &brick);
        if (!box_overlaps(box, region) || brick_is_part(catalog, &brick))
            continue;
        compared++;
        const Solid solid = {catalog_geometry(catalog, brick.kind), shift_point(back, brick.position),
                             orientation_compose(back.turn, brick.orientation)};
        overlaps = cuts(prefab, solid, shift_box(back, box));
    }
    array_free(&standing);
    return overlaps;
}

static bool is_not_earlier(const void *context, BrickId id)
{
    return id >= *(const BrickId *)context;
}

Prefab *prefab_untangled(const Prefab *prefab)
{
    Edit removals = {0};
    CellList cells = grid_cells(world_grid(prefab->world, GRID_MAIN));
    for (size_t i = 0; i < cells.count; i++)
        for (uint32_t row = 0; row < cells.items[i]->count; row++) {
            const Brick brick = cell_brick(cells.items[i], row);
            const BrickId id = cells.items[i]->ids[row];
            if (world_find_overlap(prefab->world, GRID_MAIN, &brick, is_not_earlier, &id))
                edit_remove(&removals, id);
        }
    array_free(&cells);
    Prefab *untangled = NULL;
    if (removals.steps.count) {
        untangled = mem_copy(prefab, 1, sizeof *prefab);
        untangled->world = world_copy(prefab->world);
        (void)!world_apply(untangled->world, &removals, NULL, NULL); // what is there can be removed
        untangled->key = world_content_hash(untangled->world, NULL);
    }
    edit_free(&removals);
    return untangled;
}
