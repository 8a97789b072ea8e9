#include "apps/brickyard/census.h"

#include "apps/common/console.h"
#include "base/text.h"
#include "game/wiring.h"

#include <inttypes.h>
#include <string.h>

// Each array has a count for every row of its table in the catalog.
typedef struct {
    const Catalog *catalog;
    uint64_t *by_kind, *by_material;
    uint64_t *by_asset, *by_material_name, *by_component, *by_entity; // by Name
    uint64_t components, wires, stand_ins;
    Box centres; // on the main grid
} Counts;

static void count_cell(Counts *census, const Cell *cell, bool is_main)
{
    Box centres = box_empty();
    for (uint32_t row = 0; row < cell->count; row++) {
        census->by_kind[cell->placements[row].kind]++;
        census->by_material[cell->traits[row].material]++;
        const Int3 centre = cell_position(cell, row);
        centres = box_union(centres, (Box){centre, centre});
    }
    if (is_main)
        census->centres = box_union(census->centres, centres);
    for (size_t i = 0; i < cell->fitted.count; i++) {
        const Fittings *fittings = cell->fitted.items[i].fittings;
        census->components += fittings->components.count;
        census->wires += fittings->wires.count;
        for (size_t j = 0; j < fittings->components.count; j++)
            census->by_component[fittings->components.items[j].type]++;
    }
}

static void count_world(Counts *census, const World *world)
{
    for (size_t i = 0; i < world_grid_count(world); i++) {
        const Grid *grid = world_grid_at(world, i);
        for (size_t j = 0; j < grid_chunk_count(grid); j++) {
            const CellList *cells = &grid_chunk_at(grid, j)->cells;
            for (size_t k = 0; k < cells->count; k++)
                count_cell(census, cells->items[k], grid_id(grid) == GRID_MAIN);
        }
    }
    for (size_t i = 0; i < world_entity_count(world); i++)
        census->by_entity[world_entity_at(world, i)->type]++;
    for (KindId id = 0; id < catalog_kind_count(census->catalog); id++) {
        const Kind *kind = catalog_kind(census->catalog, id);
        census->by_asset[kind->asset] += census->by_kind[id];
        census->stand_ins += kind->shape ? 0 : census->by_kind[id];
    }
    for (uint32_t id = 0; id < catalog_material_count(census->catalog); id++)
        census->by_material_name[catalog_material(census->catalog, (MaterialId)id)] +=
            census->by_material[id];
}

typedef struct {
    const char *name;
    uint64_t count;
} Tally;

static int compare_tallies(const void *a, const void *b)
{
    const Tally *first = a, *second = b;
    return first->count != second->count ? COMPARE(second->count, first->count)
                                         : strcmp(first->name, second->name);
}

// The most common come first.
static json_t *json_of_counts(const Catalog *catalog, const uint64_t *by_name)
{
    ARRAY(Tally) tallies = {0};
    for (Name name = 0; name < catalog_name_count(catalog); name++)
        if (by_name[name])
            array_push(&tallies, (Tally){catalog_text(catalog, name), by_name[name]});
    array_sort(&tallies, compare_tallies);
    json_t *counts = json_object();
    for (size_t i = 0; i < tallies.count; i++) {
        // Two broken names may mend to one.
        json_t *key = json_of_text(tallies.items[i].name);
        const json_int_t earlier = json_integer_value(json_object_get(counts, json_string_value(key)));
        json_object_set_new(counts, json_string_value(key),
                            json_integer(earlier + (json_int_t)tallies.items[i].count));
        json_decref(key);
    }
    array_free(&tallies);
    return counts;
}

static json_t *json_of_point(Int3 point, bool exists)
{
    return exists ? json_pack("[iii]", point.x, point.y, point.z) : json_null();
}

static void put_count(json_t *object, const char *key, uint64_t count)
{
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

static uint64_t count_embedded_prefabs(const About *about)
{
    uint64_t count = 0;
    for (size_t i = 0; i < about->files.count; i++)
        count += text_starts_with(about->files.items[i].path, "Prefabs/");
    return count;
}

static json_t *describe(const Counts *census, const World *world, const LoadReport *report, Jobs *jobs)
{
    const About *about = world_about(world);
    const bool has_centres = !box_is_empty(census->centres);
    json_t *out = json_object();
    json_object_set_new(out, "format", json_string(format_name(report->format)));
    json_object_set_new(out, "format_version",
                        report->format_version < 0 ? json_null() : json_integer(report->format_version));
    json_object_set_new(out, "name", json_of_text(about->name ? about->name : ""));
    json_object_set_new(out, "description", json_of_text(about->description ? about->description : ""));
    put_count(out, "bricks", world_brick_count(world));
    put_count(out, "main_grid_bricks", grid_brick_count(world_grid(world, GRID_MAIN)));
    put_count(out, "grids", world_grid_count(world));
    put_count(out, "entities", world_entity_count(world));
    put_count(out, "components", census->components);
    put_count(out, "wires", census->wires);
    put_count(out, "owners", report->owner_rows);
    put_count(out, "embedded_prefabs", count_embedded_prefabs(about));
    json_object_set_new(out, "position_min", json_of_point(census->centres.min, has_centres));
    json_object_set_new(out, "position_max", json_of_point(census->centres.max, has_centres));
    json_object_set_new(out, "content_hash", json_sprintf("%016" PRIx64, world_content_hash(world, jobs)));
    put_count(out, "stand_ins", census->stand_ins);
    json_object_set_new(out, "brick_assets", json_of_counts(census->catalog, census->by_asset));
    json_object_set_new(out, "materials", json_of_counts(census->catalog, census->by_material_name));
    json_object_set_new(out, "component_types", json_of_counts(census->catalog, census->by_component));
    json_object_set_new(out, "entity_types", json_of_counts(census->catalog, census->by_entity));
    for (Name type = 0; type < catalog_name_count(census->catalog); type++)
        if (census->by_component[type] && component_is_at_work(catalog_text(census->catalog, type)))
            census->by_component[type] = 0;
    for (size_t i = 0; i < report->spellings.count; i++)
        if (component_is_at_work(catalog_text(census->catalog, report->spellings.items[i].name)))
            census->by_component[report->spellings.items[i].as_spelt] = 0;
    json_object_set_new(out, "inert_components", json_of_counts(census->catalog, census->by_component));
    return out;
}

json_t *census_take(const World *world, const LoadReport *report, Jobs *jobs)
{
    const Catalog *catalog = world_catalog(world);
    const size_t name_count = catalog_name_count(catalog);
    Counts census = {
        .catalog = catalog,
        .by_kind = NEW_ARRAY(uint64_t, catalog_kind_count(catalog)),
        .by_material = NEW_ARRAY(uint64_t, catalog_material_count(catalog)),
        .by_asset = NEW_ARRAY(uint64_t, name_count),
        .by_material_name = NEW_ARRAY(uint64_t, name_count),
        .by_component = NEW_ARRAY(uint64_t, name_count),
        .by_entity = NEW_ARRAY(uint64_t, name_count),
        .centres = box_empty(),
    };
    count_world(&census, world);
    for (size_t i = 0; i < report->spellings.count; i++) {
        const Spelling spelling = report->spellings.items[i];
        const uint64_t count = census.by_component[spelling.name];
        census.by_component[spelling.name] = 0;
        census.by_component[spelling.as_spelt] += count;
    }
    json_t *out = describe(&census, world, report, jobs);
    free(census.by_kind);
    free(census.by_material);
    free(census.by_asset);
    free(census.by_material_name);
    free(census.by_component);
    free(census.by_entity);
    return out;
}
