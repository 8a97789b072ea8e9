#include "formats/tree/merges.h"
#include "formats/tree/meta.h"
#include "formats/tree/pipeline.h"
#include "formats/tree/store_state.h"

Store *store_create(const World *world)
{
    Store *store = NEW(Store);
    layout_init(&store->components, PART_COMPONENTS, world_about(world)->component_schema);
    layout_init(&store->entities, PART_ENTITIES, world_about(world)->entity_schema);
    return store;
}

static void declare_structs(Layout *layout, const Names *structs)
{
    for (size_t i = 0; i < names_count(structs); i++)
        layout_learn(layout, value_struct(names_at(structs, i)));
}

Store *store_resume(const World *world, Tables *tables)
{
    Store *store = store_create(world);
    store->tables = *tables;
    *tables = (Tables){0};
    declare_structs(&store->components, &store->tables.names[TABLE_COMPONENT_STRUCTS]);
    declare_structs(&store->entities, &store->tables.names[TABLE_ENTITY_STRUCTS]);
    store->committed_component_types = names_count(&store->tables.names[TABLE_COMPONENT_TYPES]);
    World *lowered = NULL;
    if (world_about(world)->merge_grid &&
        merges_lower(world, &lowered, NULL) != ERR_NONE) // as a save will say
        lowered = NULL;
    store->world = lowered ? lowered : world;
    store->catalog = world_catalog(world);
    store->about = about_copy(world_about(world));
    store_survey(store);
    const bool is_retyped = store->is_retyped; // which only a real save makes good
    store_commit(store);
    store->is_retyped = is_retyped;
    world_destroy(lowered);
    return store;
}

static void free_chunk(StoredChunk *chunk)
{
    array_free(&chunk->tallies);
    array_free(&chunk->named);
}

void store_destroy(Store *store)
{
    if (!store)
        return;
    tables_free(&store->tables);
    for (Table table = 0; table < TABLE_COUNT; table++)
        map_free(&store->table_rows[table]);
    array_free(&store->kind_rows);
    layout_free(&store->components);
    layout_free(&store->entities);
    for (size_t i = 0; i < store->chunks.count; i++)
        free_chunk(&store->chunks.items[i]);
    array_free(&store->chunks);
    map_free(&store->chunk_rows);
    array_free(&store->grids);
    map_free(&store->grid_rows);
    about_free(&store->committed_about);
    about_free(&store->about);
    free(store);
}

void store_commit(Store *store)
{
    for (size_t i = store->chunks.count; i-- > 0;) {
        StoredChunk *chunk = &store->chunks.items[i];
        chunk->has_changed = chunk->is_stale = false;
        if (chunk->chunk)
            continue;
        map_put(&store->chunk_rows, chunk_key_hash(store->chunks.items[store->chunks.count - 1].key),
                (uint32_t)i);
        map_remove(&store->chunk_rows, chunk_key_hash(chunk->key));
        free_chunk(chunk);
        array_remove_unordered(&store->chunks, i);
    }
    for (size_t i = store->grids.count; i-- > 0;) {
        store->grids.items[i].is_stale = false;
        if (store->grids.items[i].is_present)
            continue;
        map_put(&store->grid_rows, store->grids.items[store->grids.count - 1].id, (uint32_t)i);
        map_remove(&store->grid_rows, store->grids.items[i].id);
        array_remove_unordered(&store->grids, i);
    }
    about_free(&store->committed_about);
    store->committed_about = store->about;
    store->about = (About){0};
    store->committed_component_types = names_count(&store->tables.names[TABLE_COMPONENT_TYPES]);
    store->is_retyped = false;
    store->has_committed = true;
}

size_t store_entity_count(const Store *store)
{
    return world_entity_count(store->world) + (world_about(store->world)->main_grid_entity.index != 0);
}

const Entity *store_entity_at(const Store *store, size_t index)
{
    const World *world = store->world;
    return index < world_entity_count(world) ? world_entity_at(world, index)
                                             : &world_about(world)->main_grid_entity;
}

bool store_row_of(const void *store, BrickId id, RowRef *out)
{
    const World *world = ((const Store *)store)->world;
    BrickPlace place;
    if (!world_find(world, id, &place))
        return false;
    *out = (RowRef){{place.grid, grid_chunk_index(place.grid, place.cell->origin)}, place.row};
    const Chunk *chunk = grid_chunk(world_grid(world, place.grid), out->chunk.index);
    for (size_t i = 0; chunk->cells.items[i] != place.cell; i++)
        out->row += chunk->cells.items[i]->count;
    return true;
}

static BrickId brick_at(const void *store, RowRef ref)
{
    const Grid *grid = world_grid(((const Store *)store)->world, ref.chunk.grid);
    const Chunk *chunk = grid ? grid_chunk(grid, ref.chunk.index) : NULL;
    for (size_t i = 0; chunk && i < chunk->cells.count; ref.row -= chunk->cells.items[i++]->count)
        if (ref.row < chunk->cells.items[i]->count)
            return chunk->cells.items[i]->ids[ref.row];
    return 0;
}

Links store_links(const Store *store, ChunkKey here)
{
    return (Links){&store->tables, here, store, brick_at, store_row_of};
}

Packed store_pack_buffer(Buffer *content)
{
    const Packed packed = packed_create(buffer_bytes(content));
    array_free(content);
    return packed;
}

Err store_send(TreeSink sink, const char *path, Bytes content, Error *error)
{
    Packed packed = packed_create(content);
    const Err result = sink.put(sink.context, path, &packed, false, error);
    packed_free(&packed);
    return result;
}

Err store_send_buffer(TreeSink sink, const char *path, Buffer *content, Error *error)
{
    const Err result = store_send(sink, path, buffer_bytes(content), error);
    array_free(content);
    return result;
}

Err store_send_chunk(const Store *store, TreeSink sink, ChunkKey key, const Packed *files, ChunkFile first,
                     ChunkFile end, Error *error)
{
    for (ChunkFile file = first; file < end; file++) {
        // A file is read by the schema of its time, so where that changes, equal bytes may not mean the same.
        const bool is_forced = file == FILE_COMPONENTS || file == FILE_ENTITIES;
        if (files[file].size)
            TRY(sink.put(sink.context, path_of_chunk(file, key).text, &files[file], is_forced, error));
        else if (store->has_committed)
            TRY(sink.remove(sink.context, path_of_chunk(file, key).text, error));
    }
    return ERR_NONE;
}

typedef struct {
    const Store *store;
    TreeSink sink;
    Progress progress;
    ARRAY(const StoredChunk *) stale;
    size_t sent;
} Sending;

typedef struct {
    const Store *store;
    const StoredChunk *chunk;
    Packed files[GRID_FILE_COUNT];
} Encoding;

static Err pick_chunk(void *context, size_t index, void *slot, Error *error)
{
    (void)error;
    const Sending *sending = context;
    *(Encoding *)slot = (Encoding){.store = sending->store, .chunk = sending->stale.items[index]};
    return ERR_NONE;
}

static Err encode_chunk(void *slot, Error *error)
{
    Encoding *encoding = slot;
    if (!encoding->chunk->chunk)
        return ERR_NONE;
    store_encode_bricks(encoding->store, encoding->chunk, encoding->files);
    return store_encode_fittings(encoding->store, encoding->chunk, encoding->files, error);
}

static Err send_chunk(void *context, void *slot, Error *error)
{
    Sending *sending = context;
    const Encoding *encoding = slot;
    progress_report(sending->progress, (double)++sending->sent, (double)sending->stale.count);
    return store_send_chunk(sending->store, sending->sink, encoding->chunk->key, encoding->files, 0,
                            GRID_FILE_COUNT, error);
}

static void release_chunk(void *slot)
{
    for (ChunkFile file = 0; file < GRID_FILE_COUNT; file++)
        packed_free(&((Encoding *)slot)->files[file]);
}

static Err send_chunks(const Store *store, TreeSink sink, const WriteOptions *options, uint32_t *count,
                       Error *error)
{
    static const Pipeline pipeline = {sizeof(Encoding), pick_chunk, encode_chunk, send_chunk, release_chunk};
    Sending sending = {.store = store, .sink = sink, .progress = options->progress};
    *count = 0;
    for (size_t i = 0; i < store->chunks.count; i++) {
        const StoredChunk *chunk = &store->chunks.items[i];
        if (chunk->is_stale)
            array_push(&sending.stale, chunk);
        *count += chunk->is_stale && chunk->chunk;
    }
    const Err result = pipeline_run(&pipeline, sending.stale.count, &sending, options->jobs, error);
    array_free(&sending.stale);
    return result;
}

static Err send_carried_files(const Store *store, TreeSink sink, Error *error)
{
    const About *before = &store->committed_about, *now = &store->about;
    Names old_paths = {0}, new_paths = {0};
    for (size_t i = 0; i < before->files.count; i++)
        names_append(&old_paths, before->files.items[i].path);
    Err result = ERR_NONE;
    for (size_t i = 0; i < now->files.count && !result; i++) {
        const CarriedFile *file = &now->files.items[i];
        const uint32_t old = names_find(&old_paths, file->path);
        names_append(&new_paths, file->path);
        if (!path_is_generated(file->path) &&
            (old == MAP_NONE || before->files.items[old].content != file->content))
            result = store_send(sink, file->path, blob_bytes(file->content), error);
    }
    for (size_t i = 0; i < before->files.count && !result; i++)
        if (names_find(&new_paths, before->files.items[i].path) == MAP_NONE)
            result = sink.remove(sink.context, before->files.items[i].path, error);
    names_free(&old_paths);
    names_free(&new_paths);
    return result;
}

static Err survey_and_write(Store *store, TreeSink sink, const WriteOptions *options,
                            uint32_t *chunks_written, Error *error)
{
    store_survey(store);
    const Names *names = store->tables.names;
    if (names_count(&names[TABLE_COMPONENT_TYPES]) > UINT16_MAX ||
        names_count(&names[TABLE_PORTS]) > UINT16_MAX)
        return error_set(error, ERR_LIMIT, "a save holds at most %d component types, and as many ports",
                         UINT16_MAX);
    TRY(layout_finish(&store->components, error));
    TRY(layout_finish(&store->entities, error));

    TRY(send_carried_files(store, sink, error));
    TRY(store_send_tables(store, sink, error));
    TRY(send_chunks(store, sink, options, chunks_written, error));
    return store_send_entities(store, sink, error);
}

Err store_write(Store *store, const World *world, TreeSink sink, const WriteOptions *options,
                uint32_t *chunks_written, Error *error)
{
    World *lowered;
    TRY(merges_lower(world, &lowered, error));
    store->world = lowered ? lowered : world;
    store->catalog = world_catalog(world);
    about_free(&store->about);
    store->about = about_copy(world_about(store->world));
    meta_update(&store->about, world);
    const Err result = survey_and_write(store, sink, options, chunks_written, error);
    world_destroy(lowered);
    return result;
}
