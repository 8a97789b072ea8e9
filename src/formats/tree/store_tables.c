// Encodes what describes a save as a whole: schemas, name tables, owners and chunk indexes.
#include "formats/tree/store_state.h"

#include <string.h>

static Err send_schemas(const Store *store, TreeSink sink, Error *error)
{
    static const Part constant[] = {PART_OWNERS, PART_CHUNK_INDEX, PART_BRICKS, PART_WIRES,
                                    PART_ENTITY_INDEX};
    for (size_t i = 0; i < COUNT_OF(constant); i++) {
        Schema schema = part_schema(constant[i]);
        Buffer bytes = {0};
        schema_write(&schema, &bytes);
        schema_free(&schema);
        TRY(store_send_buffer(sink, part_schema_path(constant[i]), &bytes, error));
    }
    TRY(store_send(sink, part_schema_path(PART_COMPONENTS), buffer_bytes(&store->components.bytes), error));
    return store_send(sink, part_schema_path(PART_ENTITIES), buffer_bytes(&store->entities.bytes), error);
}

static void write_name_tables(const Store *store, Buffer *out)
{
    const Tables *tables = &store->tables;
    for (Table table = 0; table < TABLE_COUNT; table++) {
        msgpack_write_array(out, names_count(&tables->names[table]));
        for (size_t i = 0; i < names_count(&tables->names[table]); i++)
            msgpack_write_name(out, names_at(&tables->names[table], i));
    }
    msgpack_write_array(out, names_count(&tables->asset_names));
    for (size_t i = 0; i < names_count(&tables->asset_names); i++) {
        msgpack_write_name(out, names_at(&tables->asset_types, i));
        msgpack_write_name(out, names_at(&tables->asset_names, i));
    }
    const Name main_type = world_about(store->world)->main_grid_type;
    msgpack_write_integer(out, main_type ? (int32_t)store_row(store, TABLE_ENTITY_TYPES, main_type) : -1);
}

// The fields that we only carry follow those that we know.
static Err write_global_data(const Store *store, Layout *layout, Buffer *out, Error *error)
{
    const Value others = value_of(world_about(store->world)->other_global_data);
    const TypeId id = schema_find(&layout->growing, part_root_struct(PART_GLOBAL_DATA));
    const size_t known = schema_type(&layout->growing, id)->members.count;
    Value field;
    for (ValueWalk walk = value_walk(others); value_next(&walk, &field);)
        layout_extend_root(layout, PART_GLOBAL_DATA, field.field, field);
    TRY(layout_finish(layout, error));

    write_name_tables(store, out);
    const Links links = {.tables = &store->tables};
    const Type *root =
        schema_type(&layout->schema, schema_find(&layout->schema, part_root_struct(PART_GLOBAL_DATA)));
    for (size_t i = known; i < root->members.count; i++) {
        const char *name = names_at(&root->member_names, i);
        if (!mps_write_member(&layout->schema, &links, &root->members.items[i], value_field(others, name),
                              out))
            return error_set(error, ERR_LIMIT, "%s is too intricate to save", name);
    }
    return ERR_NONE;
}

static Err send_global_data(const Store *store, TreeSink sink, Error *error)
{
    Layout layout;
    Buffer out = {0};
    layout_init(&layout, PART_GLOBAL_DATA, NULL);
    Err result = write_global_data(store, &layout, &out, error);
    result = result
                 ? result
                 : store_send(sink, part_schema_path(PART_GLOBAL_DATA), buffer_bytes(&layout.bytes), error);
    result = result ? result : store_send(sink, PATH_GLOBAL_DATA, buffer_bytes(&out), error);
    array_free(&out);
    layout_free(&layout);
    return result;
}

static Tally *add_up_tallies(const Store *store, size_t owners)
{
    Tally *totals = NEW_ARRAY(Tally, owners);
    for (size_t i = 0; i < store->chunks.count; i++) {
        const StoredChunk *chunk = &store->chunks.items[i];
        for (size_t j = 0; j < chunk->tallies.count; j++)
            for (Count what = 0; what < COUNT_KINDS; what++)
                totals[chunk->tallies.items[j].owner].counts[what] += chunk->tallies.items[j].counts[what];
    }
    for (size_t i = 0; i < store_entity_count(store); i++)
        totals[store_entity_at(store, i)->owner].counts[COUNT_ENTITIES]++;
    return totals;
}

static Err send_owners(const Store *store, TreeSink sink, Error *error)
{
    const size_t count = catalog_owner_count(store->catalog);
    Buffer out = {0};
    uint8_t *ids = msgpack_extend_bin(&out, count * sizeof(Uuid));
    for (size_t i = 0; i < count; i++)
        memcpy(ids + i * sizeof(Uuid), &catalog_owner(store->catalog, (OwnerId)i)->id, sizeof(Uuid));
    msgpack_write_array(&out, count);
    for (size_t i = 0; i < count; i++)
        msgpack_write_name(&out, catalog_owner(store->catalog, (OwnerId)i)->name);
    msgpack_write_array(&out, count);
    for (size_t i = 0; i < count; i++)
        msgpack_write_name(&out, catalog_owner(store->catalog, (OwnerId)i)->display_name);
    Tally *totals = add_up_tallies(store, count);
    for (Count what = 0; what < COUNT_KINDS; what++) {
        msgpack_write_array(&out, count);
        for (size_t i = 0; i < count; i++)
            msgpack_write_unsigned(&out, totals[i].counts[what]);
    }
    free(totals);
    return store_send_buffer(sink, PATH_OWNERS, &out, error);
}

static Err send_chunk_index(const Store *store, const Grid *grid, TreeSink sink, Error *error)
{
    const size_t count = grid_chunk_count(grid);
    const int32_t offset = grid_chunk_offset(grid_id(grid));
    Buffer out = {0};
    msgpack_write_array(&out, count);
    for (size_t i = 0; i < count; i++)
        write_int3(&out, grid_chunk_at(grid, i)->index);
    msgpack_write_array(&out, count);
    for (size_t i = 0; i < count; i++)
        write_int3(&out, int3(offset, offset, offset));
    msgpack_write_array(&out, count);
    for (size_t i = 0; i < count; i++)
        msgpack_write_unsigned(&out, CHUNK_SIZE);
    for (Count what = COUNT_BRICKS; what < COUNT_KINDS; what++) {
        msgpack_write_array(&out, count);
        for (size_t i = 0; i < count; i++) {
            const ChunkKey key = {grid_id(grid), grid_chunk_at(grid, i)->index};
            msgpack_write_unsigned(
                &out, store->chunks.items[map_get(&store->chunk_rows, chunk_key_hash(key))].counts[what]);
        }
    }
    return store_send_buffer(sink, path_of_chunk_index(grid_id(grid)).text, &out, error);
}

Err store_send_tables(const Store *store, TreeSink sink, Error *error)
{
    TRY(send_global_data(store, sink, error));
    TRY(send_schemas(store, sink, error));
    TRY(send_owners(store, sink, error));
    for (size_t i = 0; i < store->grids.count; i++) {
        const StoredGrid *grid = &store->grids.items[i];
        if (grid->is_present && grid->is_stale)
            TRY(send_chunk_index(store, world_grid(store->world, grid->id), sink, error));
        else if (!grid->is_present && store->has_committed)
            TRY(sink.remove(sink.context, path_of_chunk_index(grid->id).text, error));
    }
    return ERR_NONE;
}
