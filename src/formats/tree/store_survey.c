// Finds what has changed, and gathers the names, types and counts that writing it needs.
#include "base/hash.h"
#include "base/text.h"
#include "formats/tree/store_state.h"
#include "world/component_types.h"

#include <string.h>

// Some data of a component or entity type.
typedef struct {
    Table types;
    uint32_t row;
    const Blob *data;
} Sample;

typedef struct {
    Store *store;
    Map seen; // pairs of type and blob
    ARRAY(Sample) postponed;
    // Of the chunk in hand.
    StoredChunk *chunk;
    Map tally_rows, named;
} Survey;

static uint32_t add_text(Store *store, Table table, const char *text)
{
    Names *names = store->tables.names;
    const uint32_t row = names_add(&names[table], text);
    const bool has_structs = table == TABLE_ENTITY_TYPES || table == TABLE_COMPONENT_TYPES;
    while (has_structs && names_count(&names[table + 1]) <= row)
        names_append(&names[table + 1], NO_STRUCT);
    return row;
}

static uint32_t add_name(Store *store, Table table, Name name)
{
    uint32_t row = store_row(store, table, name);
    if (row == MAP_NONE) {
        row = add_text(store, table, catalog_text(store->catalog, name));
        map_put(&store->table_rows[table], name, row);
    }
    return row;
}

static void add_names_in(Store *store, Value parent)
{
    Value item;
    for (ValueWalk walk = value_walk(parent); value_next(&walk, &item);) {
        if (value_kind_is_asset(item.kind) && *item.text &&
            tables_find_asset(&store->tables, item.type, item.text) == MAP_NONE)
            tables_append_asset(&store->tables, item.type, item.text);
        if (item.kind == VALUE_COMPONENT && *item.text)
            add_text(store, TABLE_COMPONENT_TYPES, item.text);
        add_names_in(store, item);
    }
}

// Nothing looks a struct's row up by its name, so the text can simply be replaced.
static void set_struct(Store *store, Table types, uint32_t row, const char *name)
{
    char **slot = &store->tables.names[types + 1].texts.items[row];
    free(*slot);
    *slot = text_copy(name);
    store->is_retyped |= types == TABLE_COMPONENT_TYPES && row < store->committed_component_types;
}

static Layout *layout_of(Store *store, Table types)
{
    return types == TABLE_ENTITY_TYPES ? &store->entities : &store->components;
}

// A type has one struct: that of the first data learned.
static void learn_sample(Store *store, Sample sample)
{
    const Names *names = &store->tables.names[sample.types];
    Blob *defaults = sample.data ? NULL : component_make(names_at(names, sample.row), value_of(NULL));
    Value value = value_of(sample.data ? sample.data : defaults);
    const char *name = names_at(names + 1, sample.row);
    const bool has_struct = strcmp(name, NO_STRUCT) != 0;
    if (has_struct)
        value.type = name;
    if (value.kind == VALUE_STRUCT && layout_learn(layout_of(store, sample.types), value) && !has_struct)
        set_struct(store, sample.types, sample.row, value.type);
    add_names_in(store, value);
    blob_release(defaults);
}

// Old chunks of a .brdb may have a struct that the game has since replaced, so the structs of the schema that
// the world came with go first.
static void add_instance(Survey *survey, Table types, Name type, const Blob *data)
{
    Store *store = survey->store;
    const Sample sample = {types, add_name(store, types, type), data};
    const uint64_t key = hash_join(hash_u64((uintptr_t)data), (uint64_t)sample.row * TABLE_COUNT + types);
    if (map_get(&survey->seen, key) != MAP_NONE)
        return;
    map_put(&survey->seen, key, 0);
    if (schema_find(&layout_of(store, types)->remembered, value_of(data).type) != MAP_NONE)
        learn_sample(store, sample);
    else
        array_push(&survey->postponed, sample);
}

static BrickId note_named_brick(void *context, BrickId id)
{
    Survey *survey = context;
    BrickPlace place;
    if (!world_find(survey->store->world, id, &place)) {
        survey->chunk->names_missing_brick |= id != 0; // Undo may bring it back, anywhere.
        return id;
    }
    const ChunkKey key = {place.grid, grid_chunk_index(place.grid, place.cell->origin)};
    if (!chunk_key_equal(key, survey->chunk->key) &&
        map_get(&survey->named, chunk_key_hash(key)) == MAP_NONE) {
        map_put(&survey->named, chunk_key_hash(key), 0);
        array_push(&survey->chunk->named, key);
    }
    return id;
}

static void count(Survey *survey, OwnerId owner, Count what, size_t amount)
{
    StoredChunk *chunk = survey->chunk;
    uint32_t row = map_get(&survey->tally_rows, owner);
    if (row == MAP_NONE) {
        row = (uint32_t)chunk->tallies.count;
        map_put(&survey->tally_rows, owner, row);
        array_push(&chunk->tallies, (Tally){.owner = owner});
    }
    chunk->tallies.items[row].counts[what] += (uint32_t)amount;
    chunk->counts[what] += (uint32_t)amount;
}

static void survey_fittings(Survey *survey, const Fittings *fittings, OwnerId owner)
{
    count(survey, owner, COUNT_COMPONENTS, fittings->components.count);
    count(survey, owner, COUNT_WIRES, fittings->wires.count);
    for (size_t i = 0; i < fittings->components.count; i++) {
        const Component *component = &fittings->components.items[i];
        add_instance(survey, TABLE_COMPONENT_TYPES, component->type, component->data);
        if (value_has_references(component->data))
            blob_release(value_renumber(blob_bytes(component->data), note_named_brick, survey));
    }
    for (size_t i = 0; i < fittings->wires.count; i++) {
        const Wire *wire = &fittings->wires.items[i];
        add_name(survey->store, TABLE_COMPONENT_TYPES, wire->source_component);
        add_name(survey->store, TABLE_COMPONENT_TYPES, wire->target_component);
        add_name(survey->store, TABLE_PORTS, wire->source_port);
        add_name(survey->store, TABLE_PORTS, wire->target_port);
        note_named_brick(survey, wire->source);
    }
}

static void survey_cell(Survey *survey, const Cell *cell)
{
    Store *store = survey->store;
    for (uint32_t row = 0, run_start = 0; row < cell->count; row++) {
        const KindId id = cell->placements[row].kind;
        const Traits *traits = &cell->traits[row];
        if (store->kind_rows.items[id] == MAP_NONE) {
            const Kind *kind = catalog_kind(store->catalog, id);
            store->kind_rows.items[id] =
                side_form_of(store->catalog, kind)
                    ? add_text(store, TABLE_RESIZABLE_ASSETS, PART_STAND_IN)
                    : add_name(store, kind->is_resizable ? TABLE_RESIZABLE_ASSETS : TABLE_FIXED_ASSETS,
                               kind->asset);
        }
        if (!store->material_rows[traits->material])
            store->material_rows[traits->material] =
                (uint16_t)(1 + add_name(store, TABLE_MATERIALS,
                                        catalog_material(store->catalog, traits->material)));
        if (row + 1 == cell->count || traits[1].owner != traits->owner) {
            count(survey, traits->owner, COUNT_BRICKS, row + 1 - run_start);
            run_start = row + 1;
        }
    }
    for (size_t i = 0; i < cell->fitted.count; i++)
        survey_fittings(survey, cell->fitted.items[i].fittings,
                        cell->traits[cell->fitted.items[i].row].owner);
}

static void survey_chunk(Survey *survey, StoredChunk *chunk)
{
    survey->chunk = chunk;
    memset(chunk->counts, 0, sizeof chunk->counts);
    chunk->tallies.count = chunk->named.count = 0;
    chunk->names_missing_brick = false;
    for (size_t i = 0; chunk->chunk && i < chunk->chunk->cells.count; i++)
        survey_cell(survey, chunk->chunk->cells.items[i]);
    map_free(&survey->tally_rows);
    map_free(&survey->named);
}

static StoredGrid *find_or_add_grid(Store *store, GridId id)
{
    if (map_get(&store->grid_rows, id) == MAP_NONE) {
        map_put(&store->grid_rows, id, (uint32_t)store->grids.count);
        array_push(&store->grids, (StoredGrid){.id = id, .is_stale = true});
    }
    return &store->grids.items[map_get(&store->grid_rows, id)];
}

static void match_grid(Store *store, const Grid *grid)
{
    find_or_add_grid(store, grid_id(grid))->is_present = true;
    for (size_t i = 0; i < grid_chunk_count(grid); i++) {
        const Chunk *chunk = grid_chunk_at(grid, i);
        const ChunkKey key = {grid_id(grid), chunk->index};
        uint32_t row = map_get(&store->chunk_rows, chunk_key_hash(key));
        if (row == MAP_NONE) {
            row = (uint32_t)store->chunks.count;
            map_put(&store->chunk_rows, chunk_key_hash(key), row);
            array_push(&store->chunks, (StoredChunk){.key = key, .has_changed = true});
        }
        StoredChunk *stored = &store->chunks.items[row];
        stored->chunk = chunk;
        stored->has_changed |= stored->revision != chunk->revision;
        stored->revision = chunk->revision;
    }
}

// Returns whether any has changed.
static bool match_chunks(Store *store)
{
    for (size_t i = 0; i < store->grids.count; i++)
        store->grids.items[i].is_present = false;
    for (size_t i = 0; i < store->chunks.count; i++)
        store->chunks.items[i].chunk = NULL;
    for (size_t i = 0; i < world_grid_count(store->world); i++)
        match_grid(store, world_grid_at(store->world, i));
    bool any = false;
    for (size_t i = 0; i < store->chunks.count; i++) {
        store->chunks.items[i].has_changed |= !store->chunks.items[i].chunk;
        any |= store->chunks.items[i].has_changed;
    }
    return any;
}

static bool names_changed_rows(const Store *store, const StoredChunk *chunk)
{
    for (size_t i = 0; i < chunk->named.count; i++) {
        const uint32_t row = map_get(&store->chunk_rows, chunk_key_hash(chunk->named.items[i]));
        if (row == MAP_NONE || store->chunks.items[row].has_changed)
            return true;
    }
    return false;
}

static void survey_entities(Survey *survey)
{
    Store *store = survey->store;
    const About *about = world_about(store->world);
    for (size_t i = 0; i < store_entity_count(store); i++) {
        const Entity *entity = store_entity_at(store, i);
        add_instance(survey, TABLE_ENTITY_TYPES, entity->type, entity->data);
        if (entity->spawn_instance)
            layout_extend_root(&store->entities, PART_ENTITIES, "PrefabSpawnInstanceIndices",
                               value_array("u32"));
    }
    if (about->main_grid_type && store_row(store, TABLE_ENTITY_TYPES, about->main_grid_type) == MAP_NONE) {
        char *name = entity_struct_by_custom(catalog_text(store->catalog, about->main_grid_type));
        if (layout_learn(&store->entities, value_struct(name)))
            set_struct(store, TABLE_ENTITY_TYPES, add_name(store, TABLE_ENTITY_TYPES, about->main_grid_type),
                       name);
        free(name);
    }
    add_names_in(store, value_of(about->other_global_data));
}

void store_survey(Store *store)
{
    Survey survey = {.store = store};
    for (const size_t kinds = catalog_kind_count(store->catalog); store->kind_rows.count < kinds;)
        array_push(&store->kind_rows, MAP_NONE);
    const bool any_changed = match_chunks(store);
    for (size_t i = 0; any_changed && i < store->chunks.count; i++) {
        StoredChunk *chunk = &store->chunks.items[i];
        chunk->is_stale |=
            chunk->has_changed || chunk->names_missing_brick || names_changed_rows(store, chunk);
        if (chunk->is_stale)
            survey_chunk(&survey, chunk);
        if (chunk->has_changed)
            find_or_add_grid(store, chunk->key.grid)->is_stale = true;
    }
    survey_entities(&survey);
    for (size_t i = 0; i < survey.postponed.count; i++)
        learn_sample(store, survey.postponed.items[i]);
    for (size_t i = 0; store->is_retyped && i < store->chunks.count; i++)
        store->chunks.items[i].is_stale |= store->chunks.items[i].counts[COUNT_COMPONENTS] > 0;
    map_free(&survey.seen);
    array_free(&survey.postponed);
}
