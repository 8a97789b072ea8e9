#include "formats/same_world.h"

#include "support/test.h"
#include "world/value.h"

#include <string.h>

#define EXPECT(condition) \
    do { \
        if (!(condition)) \
            fail_msg("the worlds differ: %s", #condition); \
    } while (0)
#define SAME_BITS(x, y) \
    bytes_equal((Bytes){(const uint8_t *)&(x), sizeof(x)}, (Bytes){(const uint8_t *)&(y), sizeof(y)})

typedef struct {
    const World *a, *b;
    const Catalog *of_a, *of_b;
    Map twins; // from a brick of a to the one in the same row of b
} Pair;

static bool same_name(const Pair *pair, Name a, Name b)
{
    return strcmp(catalog_text(pair->of_a, a), catalog_text(pair->of_b, b)) == 0;
}

static bool same_owner(const Pair *pair, OwnerId in_a, OwnerId in_b)
{
    const Owner *a = catalog_owner(pair->of_a, in_a), *b = catalog_owner(pair->of_b, in_b);
    return SAME_BITS(a->id, b->id) && !strcmp(a->name, b->name) && !strcmp(a->display_name, b->display_name);
}

static BrickId twin_of(void *context, BrickId id)
{
    const uint32_t twin = map_get(&((Pair *)context)->twins, id);
    return twin == MAP_NONE ? 0 : twin;
}

static bool same_data(Pair *pair, const Blob *a, const Blob *b)
{
    Blob *renumbered = value_renumber(blob_bytes(a), twin_of, pair);
    const bool is_same = bytes_equal(blob_bytes(renumbered), blob_bytes(b));
    blob_release(renumbered);
    return is_same;
}

static void compare_bricks(const Pair *pair, Brick a, Brick b)
{
    const Kind *kind_a = catalog_kind(pair->of_a, a.kind), *kind_b = catalog_kind(pair->of_b, b.kind);
    EXPECT(int3_equal(a.position, b.position));
    EXPECT(a.orientation == b.orientation);
    EXPECT(same_name(pair, kind_a->asset, kind_b->asset));
    EXPECT(int3_equal(kind_a->half, kind_b->half) && kind_a->is_resizable == kind_b->is_resizable);
    EXPECT(SAME_BITS(a.traits.color, b.traits.color));
    EXPECT(a.traits.intensity == b.traits.intensity);
    assert_int_equal(a.traits.flags, b.traits.flags);
    EXPECT(same_owner(pair, a.traits.owner, b.traits.owner));
    EXPECT(same_owner(pair, a.traits.original_owner, b.traits.original_owner));
    EXPECT(same_name(pair, catalog_material(pair->of_a, a.traits.material),
                     catalog_material(pair->of_b, b.traits.material)));
    EXPECT(same_name(pair, catalog_physical_material(pair->of_a, a.traits.physical_material),
                     catalog_physical_material(pair->of_b, b.traits.physical_material)));
}

// Bricks without fittings need no twin unless data names them, so only worlds with fittings pay for the map.
static void compare_chunks(Pair *pair, const Chunk *a, const Chunk *b, bool pairs_ids)
{
    EXPECT(b && a->brick_count == b->brick_count);
    const Cell *const *cell_b = b->cells.items;
    uint32_t row_b = 0;
    for (size_t i = 0; i < a->cells.count; i++) {
        const Cell *cell = a->cells.items[i];
        for (uint32_t row = 0; row < cell->count; row++, row_b++) {
            if (row_b == (*cell_b)->count) {
                cell_b++;
                row_b = 0;
            }
            compare_bricks(pair, cell_brick(cell, row), cell_brick(*cell_b, row_b));
            if (pairs_ids)
                map_put(&pair->twins, cell->ids[row], (*cell_b)->ids[row_b]);
        }
    }
}

static size_t count_wires_like(Pair *pair, const Wire *wire, const Fittings *fittings, bool is_in_b)
{
    Pair within_a = {.of_a = pair->of_a, .of_b = pair->of_a};
    const Pair *names = is_in_b ? pair : &within_a;
    size_t count = 0;
    for (size_t i = 0; i < fittings->wires.count; i++) {
        const Wire *other = &fittings->wires.items[i];
        count += other->source == (is_in_b ? twin_of(pair, wire->source) : wire->source) &&
                 same_name(names, wire->source_component, other->source_component) &&
                 same_name(names, wire->source_port, other->source_port) &&
                 same_name(names, wire->target_component, other->target_component) &&
                 same_name(names, wire->target_port, other->target_port);
    }
    return count;
}

static void compare_fittings(Pair *pair, const Fittings *a, const Fittings *b)
{
    EXPECT(b && a->components.count == b->components.count);
    for (size_t i = 0; i < a->components.count; i++) {
        size_t j = 0;
        while (j < b->components.count &&
               !same_name(pair, a->components.items[i].type, b->components.items[j].type))
            j++;
        EXPECT(j < b->components.count);
        EXPECT(same_data(pair, a->components.items[i].data, b->components.items[j].data));
    }
    EXPECT(a->wires.count == b->wires.count && a->listeners.count == b->listeners.count);
    for (size_t i = 0; i < a->wires.count; i++)
        EXPECT(count_wires_like(pair, &a->wires.items[i], a, false) ==
               count_wires_like(pair, &a->wires.items[i], b, true));
    EXPECT(a->joints.count == b->joints.count);
    for (size_t i = 0; i < a->joints.count; i++)
        EXPECT(SAME_BITS(a->joints.items[i], b->joints.items[i]));
    EXPECT(a->chip_grid == b->chip_grid);
}

static void compare_entities(Pair *pair, const Entity *a, const Entity *b)
{
    EXPECT(b && a->index == b->index && same_name(pair, a->type, b->type));
    EXPECT(same_owner(pair, a->owner, b->owner) && same_owner(pair, a->original_owner, b->original_owner));
    EXPECT(SAME_BITS(a->pose, b->pose));
    EXPECT(SAME_BITS(a->velocity, b->velocity) && SAME_BITS(a->angular_velocity, b->angular_velocity));
    EXPECT(a->is_frozen == b->is_frozen && a->is_asleep == b->is_asleep);
    EXPECT(a->colors_are_linear == b->colors_are_linear && SAME_BITS(a->colors, b->colors));
    EXPECT(SAME_BITS(a->life_span, b->life_span) && a->spawn_instance == b->spawn_instance);
    EXPECT(same_data(pair, a->data, b->data));
}

static CellList fitted_cells(const World *world, size_t *fitted_bricks)
{
    CellList cells = {0};
    *fitted_bricks = 0;
    for (size_t i = 0; i < world_grid_count(world); i++) {
        for (size_t j = 0; j < grid_chunk_count(world_grid_at(world, i)); j++) {
            const CellList *list = &grid_chunk_at(world_grid_at(world, i), j)->cells;
            for (size_t k = 0; k < list->count; k++) {
                *fitted_bricks += list->items[k]->fitted.count;
                if (list->items[k]->fitted.count)
                    array_push(&cells, list->items[k]);
            }
        }
    }
    return cells;
}

static void compare_grids(Pair *pair, bool pairs_ids)
{
    EXPECT(world_grid_count(pair->a) == world_grid_count(pair->b));
    for (size_t i = 0; i < world_grid_count(pair->a); i++) {
        const Grid *a = world_grid_at(pair->a, i), *b = world_grid(pair->b, grid_id(a));
        EXPECT(b && grid_chunk_count(a) == grid_chunk_count(b));
        for (size_t j = 0; j < grid_chunk_count(a); j++)
            compare_chunks(pair, grid_chunk_at(a, j), grid_chunk(b, grid_chunk_at(a, j)->index), pairs_ids);
    }
}

void assert_same_world(const World *a, const World *b)
{
    Pair pair = {a, b, world_catalog(a), world_catalog(b), {0}};
    size_t fitted_in_a, fitted_in_b;
    CellList cells = fitted_cells(b, &fitted_in_b);
    array_free(&cells);
    cells = fitted_cells(a, &fitted_in_a);
    EXPECT(fitted_in_a == fitted_in_b);
    compare_grids(&pair, fitted_in_a || world_entity_count(a));
    for (size_t i = 0; i < cells.count; i++) {
        for (size_t j = 0; j < cells.items[i]->fitted.count; j++) {
            const FittedRow *fitted = &cells.items[i]->fitted.items[j];
            BrickPlace place;
            EXPECT(world_find(b, twin_of(&pair, cells.items[i]->ids[fitted->row]), &place));
            compare_fittings(&pair, fitted->fittings, cell_fittings(place.cell, place.row));
        }
    }
    EXPECT(world_entity_count(a) == world_entity_count(b));
    for (size_t i = 0; i < world_entity_count(a); i++)
        compare_entities(&pair, world_entity_at(a, i), world_entity(b, world_entity_at(a, i)->index));
    const About *about_a = world_about(a), *about_b = world_about(b);
    if (about_a->main_grid_entity.index || about_b->main_grid_entity.index)
        compare_entities(&pair, &about_a->main_grid_entity, &about_b->main_grid_entity);
    EXPECT(same_name(&pair, about_a->main_grid_type, about_b->main_grid_type));
    EXPECT(same_data(&pair, about_a->other_global_data, about_b->other_global_data));
    EXPECT(about_a->is_prefab == about_b->is_prefab &&
           int3_equal(about_a->prefab_offset, about_b->prefab_offset));
    EXPECT(world_content_hash(a, NULL) == world_content_hash(b, NULL));
    array_free(&cells);
    map_free(&pair.twins);
}

World *round_trip(const World *world, const char *path, Format format, Jobs *jobs)
{
    World *loaded = NULL;
    LoadReport report;
    assert_ok(world_write(world, path, format, &(WriteOptions){.jobs = jobs}, &error));
    assert_ok(world_load(path, &(LoadOptions){.jobs = jobs}, &loaded, &report, &error));
    assert_int_equal(report.format, format);
    assert_int_equal(report.warnings.count, 0);
    load_report_free(&report);
    assert_same_world(world, loaded);
    return loaded;
}

World *must_load(const char *path)
{
    World *world = NULL;
    assert_ok(world_load(path, NULL, &world, NULL, &error));
    return world;
}
