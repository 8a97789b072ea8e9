// Reads components, joints, microchips and wires.
#include "formats/tree/loader.h"

#define LOCAL_END "BrickIndexInChunk ComponentTypeIndex PortIndex"
#define REMOTE_END LOCAL_END " GridPersistentIndex ChunkIndex.X ChunkIndex.Y ChunkIndex.Z"

enum { END_ROW, END_COMPONENT, END_PORT, END_GRID, END_X, END_Y, END_Z, END_PART_COUNT };

enum { FITTINGS_BYTES = 256 }; // of memory for a brick that has any, roughly

static BrickId next_brick(const Loader *loader, Column *rows, ChunkKey chunk)
{
    return loader_brick_at(loader, (RowRef){chunk, (uint32_t)column_next_integer(rows, 0)});
}

static Err read_joints(Loader *loader, Record *record, ChunkKey chunk, Error *error)
{
    Column rows, entities, offsets, rotations;
    column_open(&rows, record, "JointBrickIndices", AS_INTEGER, "");
    column_open_beside(&entities, record, "JointEntityReferences", AS_INTEGER, "", rows.count, false);
    column_open_beside(&offsets, record, "JointInitialRelativeOffsets", AS_REAL, "X Y Z", rows.count, true);
    column_open_beside(&rotations, record, "JointInitialRelativeRotations", AS_REAL, "X Y Z W", rows.count,
                       true);
    TRY(record_check(record, error));
    TRY(tree_spend(loader->tree, rows.count * sizeof(Joint), error));
    for (uint32_t i = 0; i < rows.count; i++) {
        const Joint joint = {(uint32_t)column_next_integer(&entities, 0),
                             {column_next_vec3(&offsets), column_next_quat(&rotations)}};
        TRY(builder_add_joint(loader->builder, next_brick(loader, &rows, chunk), joint, error));
    }
    return ERR_NONE;
}

static Err read_chips(Loader *loader, Record *record, ChunkKey chunk, Error *error)
{
    Column rows, grids;
    column_open(&rows, record, "MicrochipBrickIndices", AS_INTEGER, "");
    column_open_beside(&grids, record, "MicrochipBrickGridReferences", AS_INTEGER, "", rows.count, false);
    TRY(record_check(record, error));
    for (uint32_t i = 0; i < rows.count; i++)
        TRY(builder_set_chip_grid(loader->builder, next_brick(loader, &rows, chunk),
                                  (GridId)column_next_integer(&grids, 0), error));
    return ERR_NONE;
}

// A tool may give a brick two components of one type, where the game has room for one. The first is kept.
static Err add_components(Loader *loader, const InstanceList *components, Column *rows, ChunkKey chunk,
                          Error *error)
{
    Map seen = {0};
    Err result = tree_reserve(loader->tree, components->count * FITTINGS_BYTES, error);
    for (size_t i = 0; i < components->count && !result; i++) {
        const BrickId brick = next_brick(loader, rows, chunk);
        const uint64_t pair = (uint64_t)brick << 32 | components->items[i].type;
        if (map_get(&seen, pair) == MAP_NONE)
            result = builder_add_component(loader->builder, brick, components->items[i], error);
        else
            loader->repeated_components++;
        map_put(&seen, pair, 0);
    }
    map_free(&seen);
    return result;
}

// Old files often repeat the list of rows, so it is the type counters that say how many components there are.
static Err read_components(Loader *loader, MpsFile *file, ChunkKey chunk, Error *error)
{
    Column rows;
    InstanceList components;
    column_open(&rows, &file->record, "ComponentBrickIndices", AS_INTEGER, "");
    Err result = load_instances(loader, file, chunk, rows.count, &components, error);
    result = result ? result : add_components(loader, &components, &rows, chunk, error);
    array_free(&components);
    TRY(result);
    TRY(read_joints(loader, &file->record, chunk, error));
    return read_chips(loader, &file->record, chunk, error);
}

typedef struct {
    BrickId brick;
    Name component, port;
    ChunkKey chunk;
} WireEnd;

static Err next_end(Loader *loader, Column *ends, ChunkKey here, WireEnd *out, Error *error)
{
    Scalar end[END_PART_COUNT] = {[END_GRID].integer = here.grid,
                                  [END_X].integer = here.index.x,
                                  [END_Y].integer = here.index.y,
                                  [END_Z].integer = here.index.z};
    column_next(ends, end);
    const Int3 index =
        int3((int32_t)end[END_X].integer, (int32_t)end[END_Y].integer, (int32_t)end[END_Z].integer);
    out->chunk = (ChunkKey){(GridId)end[END_GRID].integer, index};
    out->brick = loader_brick_at(loader, (RowRef){out->chunk, (uint32_t)end[END_ROW].integer});
    TRY(loader_resolve(loader, TABLE_COMPONENT_TYPES, end[END_COMPONENT].integer, &out->component, error));
    return loader_resolve(loader, TABLE_PORTS, end[END_PORT].integer, &out->port, error);
}

static Err read_wire_list(Loader *loader, Record *record, ChunkKey chunk, bool is_remote, Error *error)
{
    Column sources, targets;
    column_open(&sources, record, is_remote ? "RemoteWireSources" : "LocalWireSources", AS_INTEGER,
                is_remote ? REMOTE_END : LOCAL_END);
    column_open_beside(&targets, record, is_remote ? "RemoteWireTargets" : "LocalWireTargets", AS_INTEGER,
                       LOCAL_END, sources.count, false);
    TRY(record_check(record, error));
    TRY(tree_spend(loader->tree, sources.count * sizeof(Wire), error));
    TRY(tree_reserve(loader->tree, (uint64_t)sources.count * FITTINGS_BYTES / 2, error));
    const bool is_older = tree_has_older(loader->tree, path_of_chunk(FILE_WIRES, chunk).text);
    for (uint32_t i = 0; i < sources.count; i++) {
        WireEnd from, to;
        TRY(next_end(loader, &sources, chunk, &from, error));
        TRY(next_end(loader, &targets, chunk, &to, error));
        // A save rewrites only some chunks, so a wire can outlive a source in another. It costs no world.
        if (!chunk_key_equal(from.chunk, chunk) && (is_older || loader_chunk_is_older(loader, from.chunk)))
            loader->doubtful_wires++;
        else if (is_remote && !from.brick)
            loader->loose_wires++;
        else
            TRY(builder_add_wire(loader->builder, to.brick,
                                 (Wire){from.brick, from.component, from.port, to.component, to.port},
                                 error));
    }
    return ERR_NONE;
}

static Err read_wires(Loader *loader, MpsFile *file, ChunkKey chunk, Error *error)
{
    record_ignore(&file->record, "PendingPropagationFlags");
    TRY(read_wire_list(loader, &file->record, chunk, false, error));
    return read_wire_list(loader, &file->record, chunk, true, error);
}

Err load_fittings(Loader *loader, Error *error)
{
    for (size_t i = 0; i < loader->chunks.count; i++) {
        const LoadedChunk *chunk = &loader->chunks.items[i];
        const TreePath components = path_of_chunk(FILE_COMPONENTS, chunk->key);
        const TreePath side = path_of_chunk(FILE_COMPONENTS_SIDE, chunk->key);
        // The index does not count joints and microchips, so our own file marks a chunk that has only those.
        if (chunk->has_components ||
            (tree_find(loader->tree, side.text) && tree_find(loader->tree, components.text)))
            TRY(loader_visit(loader, PART_COMPONENTS, components.text, side.text, chunk->key, read_components,
                             error));
        if (chunk->has_wires)
            TRY(loader_visit(loader, PART_WIRES, path_of_chunk(FILE_WIRES, chunk->key).text, NULL, chunk->key,
                             read_wires, error));
    }
    return ERR_NONE;
}
