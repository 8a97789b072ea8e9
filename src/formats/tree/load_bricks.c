// Reads every grid's chunk index, and then streams the chunks into the builder while workers unpack the next.
#include "formats/tree/loader.h"
#include "formats/tree/pipeline.h"

enum { BRICK_BYTES = 40 }; // of memory, roughly

static const LoadedChunk *find_chunk(const Loader *loader, ChunkKey key)
{
    const uint32_t row = map_get(&loader->chunk_rows, chunk_key_hash(key));
    return row != MAP_NONE && chunk_key_equal(loader->chunks.items[row].key, key) ? &loader->chunks.items[row]
                                                                                  : NULL;
}

BrickId loader_brick_at(const void *loader, RowRef ref)
{
    const LoadedChunk *chunk = find_chunk(loader, ref.chunk);
    return chunk && ref.row < chunk->brick_count ? chunk->first_id + ref.row : 0;
}

bool loader_chunk_is_older(const Loader *loader, ChunkKey key)
{
    const LoadedChunk *chunk = find_chunk(loader, key);
    return chunk && chunk->is_older;
}

static void list_chunk(Loader *loader, LoadedChunk chunk)
{
    const Tree *tree = loader->tree;
    const TreePath bricks = path_of_chunk(FILE_BRICKS, chunk.key),
                   components = path_of_chunk(FILE_COMPONENTS, chunk.key),
                   wires = path_of_chunk(FILE_WIRES, chunk.key);
    if (!chunk.has_bricks || find_chunk(loader, chunk.key))
        return;
    if (tree_has_lost(tree, bricks.text)) {
        loader->lost_bricks += chunk.brick_count;
        return;
    }
    chunk.is_older = tree_has_older(tree, bricks.text);
    chunk.has_components = (chunk.has_components && !tree_has_lost(tree, components.text)) ||
                           tree_has_older(tree, components.text);
    chunk.has_wires =
        (chunk.has_wires && !tree_has_lost(tree, wires.text)) || tree_has_older(tree, wires.text);
    map_put(&loader->chunk_rows, chunk_key_hash(chunk.key), (uint32_t)loader->chunks.count);
    array_push(&loader->chunks, chunk);
}

// Without its index, a chunk is taken to lie where both games put it.
static void list_unindexed_chunk(Loader *loader, const char *path)
{
    const Tree *tree = loader->tree;
    LoadedChunk chunk = {.has_bricks = true};
    ChunkFile file;
    if (!path_is_chunk(path, &file, &chunk.key) || file != FILE_BRICKS ||
        !tree_has_lost(tree, path_of_chunk_index(chunk.key.grid).text))
        return;
    for (int axis = 0; axis < 3; axis++)
        chunk.centre[axis] = (int64_t)chunk.key.index.axis[axis] * CHUNK_SIZE + CHUNK_SIZE / 2 +
                             grid_chunk_offset(chunk.key.grid);
    chunk.has_components = tree_find(tree, path_of_chunk(FILE_COMPONENTS, chunk.key).text);
    chunk.has_wires = tree_find(tree, path_of_chunk(FILE_WIRES, chunk.key).text);
    list_chunk(loader, chunk);
}

// Where the index has no such column, the file's presence decides.
static bool has_any(const Loader *loader, Column *counts, ChunkFile file, ChunkKey key, uint32_t *count)
{
    *count = (uint32_t)column_next_integer(counts, 0);
    return counts->count ? *count > 0 : tree_find(loader->tree, path_of_chunk(file, key).text) != NULL;
}

static Err read_chunk_index(Loader *loader, MpsFile *file, ChunkKey key, Error *error)
{
    Record *record = &file->record;
    Column indices, offsets, sizes, bricks, components, wires;
    column_open(&indices, record, "Chunk3DIndices", AS_INTEGER, "X Y Z");
    column_open_beside(&offsets, record, "ChunkOffsets", AS_INTEGER, "X Y Z", indices.count, true);
    column_open_beside(&sizes, record, "ChunkSizes", AS_INTEGER, "", indices.count, true);
    column_open_beside(&bricks, record, "NumBricks", AS_INTEGER, "", indices.count, true);
    column_open_beside(&components, record, "NumComponents", AS_INTEGER, "", indices.count, true);
    column_open_beside(&wires, record, "NumWires", AS_INTEGER, "", indices.count, true);
    TRY(record_check(record, error));
    TRY(tree_spend(loader->tree, (uint64_t)indices.count * 2 * sizeof(LoadedChunk), error));
    for (uint32_t i = 0; i < indices.count; i++) {
        const Scalar usual = {.integer = grid_chunk_offset(key.grid)};
        Scalar index[3] = {0}, offset[3] = {usual, usual, usual};
        column_next(&indices, index);
        column_next(&offsets, offset);
        const int64_t size = (int32_t)column_next_integer(&sizes, CHUNK_SIZE);
        LoadedChunk chunk = {.key = key};
        for (int axis = 0; axis < 3; axis++) {
            chunk.key.index.axis[axis] = (int32_t)index[axis].integer;
            chunk.centre[axis] = chunk.key.index.axis[axis] * size + size / 2 + (int32_t)offset[axis].integer;
        }
        uint32_t unused;
        chunk.has_bricks = has_any(loader, &bricks, FILE_BRICKS, chunk.key, &chunk.brick_count);
        chunk.has_components = has_any(loader, &components, FILE_COMPONENTS, chunk.key, &unused);
        chunk.has_wires = has_any(loader, &wires, FILE_WIRES, chunk.key, &unused);
        list_chunk(loader, chunk);
    }
    return ERR_NONE;
}

static Err load_chunk_indexes(Loader *loader, Error *error)
{
    for (size_t i = 0; i < loader->tree->files.count; i++) {
        const char *path = names_at(&loader->tree->paths, i);
        GridId grid;
        list_unindexed_chunk(loader, path);
        if (!path_is_chunk_index(path, &grid))
            continue;
        if (grid == 0 || grid == UINT32_MAX)
            return error_set(error, ERR_CORRUPT, "a grid has the reserved id %u", grid);
        builder_add_grid(loader->builder, grid);
        if (!tree_has_lost(loader->tree, path))
            TRY(loader_visit(loader, PART_CHUNK_INDEX, path, NULL, (ChunkKey){.grid = grid}, read_chunk_index,
                             error));
    }
    return ERR_NONE;
}

static Err check_declared_bricks(Loader *loader, Error *error)
{
    uint64_t total = 0;
    for (size_t i = 0; i < loader->chunks.count; i++)
        total += loader->chunks.items[i].brick_count;
    if (total > LIMIT_BRICKS)
        return error_set(error, ERR_LIMIT, "it has %llu bricks, and the limit is %d",
                         (unsigned long long)total, LIMIT_BRICKS);
    TRY(tree_reserve(loader->tree, total * BRICK_BYTES, error));
    if (total > LIMIT_BRICKS_FREELY + LIMIT_BRICKS_PER_BYTE * loader->tree->container_bytes)
        return error_set(error, ERR_LIMIT,
                         "it has %llu bricks, and the limit is %d plus %d for each of its bytes",
                         (unsigned long long)total, LIMIT_BRICKS_FREELY, LIMIT_BRICKS_PER_BYTE);
    return ERR_NONE;
}

// One of a chunk's sizes, with the asset of its run.
typedef struct {
    Int3 half;
    uint32_t asset;
    KindId kind; // MAP_NONE until a brick uses it
} SizeSlot;

enum { FLAG_COLUMN_COUNT = 9 };

typedef struct {
    MpsFile file;
    ARRAY(SizeSlot) slots;
    int64_t first_slot_type;
    Column types, owners, original_owners, positions, orientations, materials, colors;
    Bytes flags[FLAG_COLUMN_COUNT]; // one for each bit of a brick's flags
    uint16_t constant_flags;
} BrickChunk;

static Err read_sizes(BrickChunk *chunk, Error *error)
{
    Column runs, sizes;
    column_open(&runs, &chunk->file.record, "BrickSizeCounters", AS_INTEGER, "AssetIndex NumSizes");
    column_open(&sizes, &chunk->file.record, "BrickSizes", AS_INTEGER, "X Y Z");
    if (sizes.count > LIMIT_KINDS)
        return error_set(error, ERR_LIMIT, "it has more than %d brick sizes", LIMIT_KINDS);
    for (uint32_t i = 0; i < runs.count; i++) {
        Scalar run[2] = {0}, half[3] = {0};
        column_next(&runs, run);
        for (int64_t left = run[1].integer; left > 0 && chunk->slots.count < sizes.count; left--) {
            column_next(&sizes, half);
            array_push(&chunk->slots, (SizeSlot){int3((int32_t)half[0].integer, (int32_t)half[1].integer,
                                                      (int32_t)half[2].integer),
                                                 (uint32_t)run[0].integer, MAP_NONE});
        }
    }
    return ERR_NONE;
}

static void open_flags(BrickChunk *chunk)
{
    // In the order of the bits. An absent column follows the first, or else is all set.
    static const struct {
        const char *field;
        bool follows_player;
    } columns[FLAG_COLUMN_COUNT] = {
        {"CollisionFlags_Player", false}, {"CollisionFlags_Player1", true},
        {"CollisionFlags_Player2", true}, {"CollisionFlags_Player3", true},
        {"CollisionFlags_Weapon", false}, {"CollisionFlags_Interaction", false},
        {"CollisionFlags_Tool", false},   {"CollisionFlags_Physics", true},
        {"VisibilityFlags", false},
    };
    Record *record = &chunk->file.record;
    chunk->constant_flags = record_integer(record, "bColorsAreLinear", true) ? BRICK_LINEAR_COLOR : 0;
    for (unsigned bit = 0; bit < FLAG_COLUMN_COUNT; bit++) {
        const bool follows = columns[bit].follows_player && record_has(record, columns[0].field);
        chunk->flags[bit] = record_flags(record, columns[bit].field, follows ? chunk->flags[0] : (Bytes){0});
        if (!follows && !record_has(record, columns[bit].field))
            chunk->constant_flags |= (uint16_t)(1U << bit);
    }
}

static Err open_columns(BrickChunk *chunk, Error *error)
{
    Record *record = &chunk->file.record;
    column_open(&chunk->types, record, "BrickTypeIndices", AS_INTEGER, "");
    const size_t count = chunk->types.count;
    column_open_beside(&chunk->owners, record, "OwnerIndices", AS_INTEGER, "", count, true);
    column_open_beside(&chunk->original_owners, record, "OriginalOwnerIndices", AS_INTEGER, "", count, true);
    column_open_beside(&chunk->positions, record, "RelativePositions", AS_INTEGER, "X Y Z", count, false);
    column_open_beside(&chunk->orientations, record, "Orientations", AS_INTEGER, "", count, false);
    column_open_beside(&chunk->materials, record, "MaterialIndices", AS_INTEGER, "", count, false);
    column_open_beside(&chunk->colors, record, "ColorsAndAlphas", AS_INTEGER, "R G B A", count, false);
    chunk->first_slot_type = (uint32_t)record_integer(record, "ProceduralBrickStartingIndex", 0);
    open_flags(chunk);
    TRY(read_sizes(chunk, error));
    return record_check(record, error);
}

static Err next_kind(Loader *loader, BrickChunk *chunk, KindId *out, Error *error)
{
    const int64_t type = column_next_integer(&chunk->types, 0);
    if (type < chunk->first_slot_type)
        return loader_resolve(loader, TABLE_FIXED_ASSETS, type, out, error);
    if ((uint64_t)(type - chunk->first_slot_type) >= chunk->slots.count)
        return error_set(error, ERR_CORRUPT, "a brick names a size that is not listed");
    SizeSlot *slot = &chunk->slots.items[type - chunk->first_slot_type];
    if (slot->kind == MAP_NONE) {
        const char *asset;
        TRY(loader_text(loader, TABLE_RESIZABLE_ASSETS, slot->asset, &asset, error));
        TRY(catalog_add_kind(loader->catalog, asset, &slot->half, &slot->kind, error));
    }
    *out = slot->kind;
    return ERR_NONE;
}

static Err next_traits(Loader *loader, BrickChunk *chunk, uint32_t row, Traits *traits, Error *error)
{
    Scalar color[4] = {0};
    column_next(&chunk->colors, color);
    traits->color = (Rgb){(uint8_t)color[0].integer, (uint8_t)color[1].integer, (uint8_t)color[2].integer};
    traits->intensity = (uint8_t)color[3].integer;
    traits->flags = chunk->constant_flags;
    for (unsigned bit = 0; bit < FLAG_COLUMN_COUNT; bit++)
        traits->flags |= (uint16_t)((unsigned)flag_at(chunk->flags[bit], row) << bit);
    uint32_t material;
    TRY(loader_resolve(loader, TABLE_MATERIALS, column_next_integer(&chunk->materials, 0), &material, error));
    traits->material = (MaterialId)material;
    const int64_t owner = column_next_integer(&chunk->owners, 0);
    traits->owner = loader_owner(loader, owner);
    traits->original_owner = loader_owner(loader, column_next_integer(&chunk->original_owners, owner));
    return ERR_NONE;
}

static int32_t saturate(int64_t value)
{
    return value < -INT32_MAX ? -INT32_MAX : value > INT32_MAX ? INT32_MAX : (int32_t)value;
}

// Declared bricks were checked against the limits before any was read, and earn allowance. Others cost it.
static Err account_for_bricks(Loader *loader, uint64_t declared, uint64_t found, Error *error)
{
    const uint64_t expected = declared < found ? declared : found;
    const uint64_t room = LIMIT_UNPACKED_BRICKS_COUNTED - loader->earning_bricks;
    const uint64_t earning = expected < room ? expected : room;
    loader->earning_bricks += earning;
    loader->tree->allowance += earning * LIMIT_UNPACKED_PER_BRICK;
    return tree_spend(loader->tree, (found - expected) * BRICK_BYTES, error);
}

static Err add_bricks(Loader *loader, BrickChunk *chunk, LoadedChunk *loaded, Error *error)
{
    TRY(account_for_bricks(loader, loaded->brick_count, chunk->types.count, error));
    loaded->brick_count = chunk->types.count;
    for (uint32_t row = 0; row < loaded->brick_count; row++) {
        Brick brick = {0};
        Scalar relative[3] = {0};
        column_next(&chunk->positions, relative);
        for (int axis = 0; axis < 3; axis++)
            brick.position.axis[axis] = saturate(loaded->centre[axis] + saturate(relative[axis].integer));
        brick.orientation = (Orientation)column_next_integer(&chunk->orientations, 0);
        TRY(next_kind(loader, chunk, &brick.kind, error));
        TRY(next_traits(loader, chunk, row, &brick.traits, error));
        if (side_has(&chunk->file.side, row))
            TRY(side_get_brick(&chunk->file.side, loader->catalog, &brick, error));
        TRY(builder_add_brick(loader->builder, loaded->key.grid, &brick, row ? NULL : &loaded->first_id,
                              error));
    }
    return ERR_NONE;
}

static Err fetch_chunk(void *context, size_t index, void *slot, Error *error)
{
    Loader *loader = context;
    const ChunkKey key = loader->chunks.items[index].key;
    return mps_file_fetch(&((BrickChunk *)slot)->file, loader, PART_BRICKS,
                          path_of_chunk(FILE_BRICKS, key).text, path_of_chunk(FILE_BRICKS_SIDE, key).text,
                          error);
}

static Err unpack_chunk(void *slot, Error *error)
{
    return mps_file_open(&((BrickChunk *)slot)->file, error);
}

static Err add_chunk(void *context, void *slot, Error *error)
{
    Loader *loader = context;
    BrickChunk *chunk = slot;
    Err result = open_columns(chunk, error);
    result =
        result ? result : add_bricks(loader, chunk, &loader->chunks.items[loader->chunks_loaded++], error);
    if (result)
        error_prefix(error, "%s", chunk->file.path.text);
    mps_file_note_losses(&chunk->file, loader);
    progress_report(loader->options->progress, (double)loader->chunks_loaded, (double)loader->chunks.count);
    return result;
}

static void release_chunk(void *slot)
{
    BrickChunk *chunk = slot;
    mps_file_close(&chunk->file);
    array_free(&chunk->slots);
}

Err load_bricks(Loader *loader, Error *error)
{
    static const Pipeline pipeline = {sizeof(BrickChunk), fetch_chunk, unpack_chunk, add_chunk,
                                      release_chunk};
    TRY(load_chunk_indexes(loader, error));
    TRY(check_declared_bricks(loader, error));
    return pipeline_run(&pipeline, loader->chunks.count, loader, loader->options->jobs, error);
}
