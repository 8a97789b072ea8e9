#include "physics/machines/hull.h"

#include "base/hash.h"
#include "physics/machines/tuning.h"
#include "world/gears.h"
#include "world/parts/part.h"
#include "world/survey.h"

enum { MOST_BUOYS_ALONG = 4, LEAST_BUOY_SIZE = 8 };

#define WHEEL_DENSITY (2 * BRICK_DENSITY)
#define LEAST_MASS 0.005F
// A thin rod, or a great weight in a small box, would spin faster than a tick can follow.
#define LEAST_GYRATION 0.02F // of the body's diagonal

static const Mechanism *ballast_in(const Catalog *catalog, const Fittings *fittings, MechanismRole role,
                                   Tuning *tuning)
{
    const Component *component;
    const Mechanism *mechanism = mechanism_in(catalog, fittings, role, role, &component);
    if (mechanism)
        *tuning = tuning_of(mechanism, component->data);
    return mechanism;
}

// What weights and engines add to `bricks`, which fill `bounds`. An engine's lies under or over their centre.
static Mass ballast_of(const Catalog *catalog, const Cell *cell, Mass bricks, Bounds bounds)
{
    const Vec3 half = vec3_scale(vec3_sub(bounds.max, bounds.min), 0.5F);
    Mass sum = {0};
    Tuning tuning;
    for (size_t i = 0; i < cell->fitted.count; i++) {
        const Brick brick = cell_brick(cell, cell->fitted.items[i].row);
        if (ballast_in(catalog, cell->fitted.items[i].fittings, MECHANISM_WEIGHT, &tuning)) {
            Mass weight = mass_of_box(tuning.mass, vec3_scale(tuning.mass_size, 0.5F));
            weight.centre = tuning.mass_offset;
            sum = mass_joined(sum, mass_moved(weight, brick_pose(&brick)));
        }
        if (ballast_in(catalog, cell->fitted.items[i].fittings, MECHANISM_ENGINE, &tuning)) {
            const Vec3 up = orient_vec3(brick.orientation, vec3(0, 0, 1));
            Mass ballast = mass_of_box(tuning.mass, vec3_scale(half, 0.7F));
            ballast.centre =
                vec3_add_scaled(bricks.centre, up, tuning.mass_height * fabsf(vec3_dot(up, half)));
            sum = mass_joined(sum, ballast);
        }
    }
    return sum;
}

uint64_t hull_signature(BrickColliders *maker, const World *world, uint32_t index, const Entity *entity)
{
    const Catalog *catalog = world_catalog(world);
    const Vec3 round = entity ? round_half(maker, catalog, entity) : vec3(0, 0, 0);
    CellList cells = grid_cells(world_grid(world, index));
    uint64_t sum = round.x > 0 ? hash_bytes(&round, sizeof round) : 0;
    for (size_t i = 0; i < cells.count; i++) {
        const Cell *cell = cells.items[i];
        for (uint32_t row = 0; row < cell->count; row++) {
            const Placement place = cell->placements[row];
            // A switch changes its kind when it is flipped, and its body need not be made anew for that.
            const bool is_part = cell->part_count && shape_is_part(catalog_kind(catalog, place.kind)->shape);
            sum += is_part ? hash_join(place.kind, leaves_open(catalog, cell_fittings(cell, row))) : 0;
            const bool may_flip =
                cell->fitted.count && cell_fittings(cell, row) &&
                !gear_form_of(catalog_text(catalog, catalog_kind(catalog, place.kind)->asset));
            sum += hash_join(hash_join(int3_key(cell_position(cell, row)),
                                       int3_key(catalog_kind(catalog, place.kind)->half)),
                             (uint64_t)(may_flip ? 0 : place.kind) << 16 | (uint64_t)place.orientation << 8 |
                                 (cell->traits[row].flags & BRICK_STOPS_PHYSICS));
        }
        const Mass ballast = ballast_of(catalog, cell, (Mass){0}, (Bounds){vec3(-1, -1, -1), vec3(1, 1, 1)});
        sum += ballast.kilograms > 0 ? hash_bytes(&ballast, sizeof ballast) : 0;
    }
    array_free(&cells);
    return sum;
}

static Mass mass_of_bricks(BrickColliders *maker, const Catalog *catalog, const CellList *cells)
{
    Map known = {0};
    ARRAY(Mass) masses = {0}; // of each kind in each orientation
    Mass sum = {0};
    for (size_t i = 0; i < cells->count; i++) {
        Mass of_cell = {0}; // so that no small mass is added to a huge one, and lost
        for (uint32_t row = 0; row < cells->items[i]->count; row++) {
            const Placement place = cells->items[i]->placements[row];
            const uint64_t key = (uint64_t)place.kind << 8 | place.orientation;
            uint32_t at = map_get(&known, key);
            if (at >= masses.count) {
                map_put(&known, key, at = (uint32_t)masses.count);
                array_push(&masses, mass_moved(mass_of_kind(maker, catalog, place.kind),
                                               (Pose){vec3(0, 0, 0), orientation_quat(place.orientation)}));
            }
            Mass mass = masses.items[at];
            mass.centre = vec3_add(mass.centre, vec3_of(cell_position(cells->items[i], row)));
            of_cell = mass_joined(of_cell, mass);
        }
        sum = mass_joined(sum, of_cell);
    }
    map_free(&known);
    array_free(&masses);
    return mass_scaled(sum, BRICK_DENSITY);
}

static Hull hull_of_grid(BrickColliders *maker, const World *world, GridId id, bool is_inset)
{
    const Grid *grid = world_grid(world, id);
    if (!grid || !grid_brick_count(grid))
        return (Hull){0};
    const Cutout cutout = {id, BRICK_STOPS_PHYSICS, grid_bounds(grid), .is_lasting = true,
                           .is_inset = is_inset};
    Hull hull = {collider_of_cutout(maker, world, &cutout), .bounds = bounds_of(cutout.clip)};
    hull.parts = (uint32_t)maker->extents.count;
    CellList cells = grid_cells(grid);
    const Mass bricks = hull.mass = mass_of_bricks(maker, world_catalog(world), &cells);
    for (size_t i = 0; i < cells.count; i++)
        hull.mass =
            mass_joined(hull.mass, ballast_of(world_catalog(world), cells.items[i], bricks, hull.bounds));
    array_free(&cells);
    return hull;
}

Hull hull_make(BrickColliders *maker, const World *world, uint32_t index, const Entity *entity, bool is_inset)
{
    const Vec3 half = entity ? round_half(maker, world_catalog(world), entity) : vec3(0, 0, 0);
    Hull hull;
    if (half.x > 0) {
        Collider *collider = collider_retain(collider_of_round(maker, world_catalog(world), entity));
        hull = (Hull){collider,
                      1,
                      mass_scaled(collider_mass(collider), half.x == half.z ? BRICK_DENSITY : WHEEL_DENSITY),
                      {vec3_scale(half, -1), half},
                      true};
    } else {
        hull = hull_of_grid(maker, world, index, is_inset);
    }
    const double scale = entity ? entity_number(entity, "MassScale", 1) : 1;
    hull.mass = mass_scaled(hull.mass, scale > 0 ? (float)fmin(fmax(scale, 0.01), 1000) : 1);
    hull.mass.kilograms = float_max(hull.mass.kilograms, LEAST_MASS);
    const float gyration =
        float_max(LEAST_GYRATION * vec3_length(vec3_sub(hull.bounds.max, hull.bounds.min)), 0.5F);
    for (int i = 0; i < 3; i++)
        hull.mass.inertia.columns[i].axis[i] =
            float_max(hull.mass.inertia.columns[i].axis[i], hull.mass.kilograms * gyration * gyration);
    return hull;
}

typedef struct {
    Int3 counts;
    Vec3 corner, size;
    Buoy buoys[MOST_BUOYS_ALONG * MOST_BUOYS_ALONG * MOST_BUOYS_ALONG]; // each centre is a moment for now
    Bounds filled[MOST_BUOYS_ALONG * MOST_BUOYS_ALONG * MOST_BUOYS_ALONG];
} Slicing;

static float volume_of(Bounds bounds)
{
    const Vec3 size = vec3_max(vec3_sub(bounds.max, bounds.min), vec3(0, 0, 0));
    return size.x * size.y * size.z;
}

// Shares a solid's volume out by how its box falls into the slices.
static void slice(Slicing *slicing, Bounds box, float volume)
{
    Int3 first, last;
    for (int axis = 0; axis < 3; axis++) {
        const float size = slicing->size.axis[axis], corner = slicing->corner.axis[axis];
        first.axis[axis] = int_max((int32_t)((box.min.axis[axis] - corner) / size), 0);
        last.axis[axis] =
            int_min((int32_t)((box.max.axis[axis] - corner) / size), slicing->counts.axis[axis] - 1);
    }
    for (int32_t z = first.z; z <= last.z; z++)
        for (int32_t y = first.y; y <= last.y; y++)
            for (int32_t x = first.x; x <= last.x; x++) {
                const Vec3 min =
                    vec3_add(slicing->corner, vec3(slicing->size.x * (float)x, slicing->size.y * (float)y,
                                                   slicing->size.z * (float)z));
                const Bounds part = {vec3_max(box.min, min), vec3_min(box.max, vec3_add(min, slicing->size))};
                const int32_t at = (z * MOST_BUOYS_ALONG + y) * MOST_BUOYS_ALONG + x;
                if (volume_of(part) <= 0)
                    continue;
                const float share = volume * volume_of(part) / volume_of(box);
                Buoy *buoy = &slicing->buoys[at];
                slicing->filled[at] = buoy->volume > 0 ? bounds_union(slicing->filled[at], part) : part;
                buoy->centre = vec3_add_scaled(buoy->centre, vec3_lerp(part.min, part.max, 0.5F), share);
                buoy->volume += share;
            }
}

void hull_find_buoys(BrickColliders *maker, const World *world, uint32_t index, const Hull *hull,
                     BuoyList *out)
{
    out->count = 0;
    if (hull->is_round) {
        array_push(out, (Buoy){vec3(0, 0, 0), vec3_scale(hull->bounds.max, 0.7F),
                               collider_mass(hull->collider).kilograms});
        return;
    }
    Slicing slicing = {.corner = hull->bounds.min};
    for (int axis = 0; axis < 3; axis++) {
        const float length = float_max(hull->bounds.max.axis[axis] - hull->bounds.min.axis[axis], 1);
        slicing.counts.axis[axis] = (int32_t)float_clamp(length / LEAST_BUOY_SIZE, 2, MOST_BUOYS_ALONG);
        slicing.size.axis[axis] = length / (float)slicing.counts.axis[axis];
    }
    const Catalog *catalog = world_catalog(world);
    CellList cells = grid_cells(world_grid(world, index));
    for (size_t i = 0; i < cells.count; i++)
        for (uint32_t row = 0; row < cells.items[i]->count; row++)
            slice(&slicing, bounds_of(cell_brick_box(cells.items[i], catalog, row)),
                  mass_of_kind(maker, catalog, cells.items[i]->placements[row].kind).kilograms);
    array_free(&cells);
    for (size_t i = 0; i < COUNT_OF(slicing.buoys); i++) {
        const Buoy buoy = slicing.buoys[i];
        if (buoy.volume > 0)
            array_push(out, (Buoy){vec3_scale(buoy.centre, 1 / buoy.volume),
                                   vec3_scale(vec3_sub(slicing.filled[i].max, slicing.filled[i].min), 0.5F),
                                   buoy.volume});
    }
}
