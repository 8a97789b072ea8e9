// formats/tree/store_state.h: what the store*.c files share.
//
// A save first surveys the chunks that changed, on one thread, which settles the name tables and the schemas.
// Workers then encode those chunks, and only read this.
#pragma once

#include "formats/tree/layout.h"
#include "formats/tree/msgpack.h"
#include "formats/tree/paths.h"
#include "formats/tree/side_data.h"
#include "formats/tree/store.h"

// In the order of the owner table's columns.
typedef enum { COUNT_ENTITIES, COUNT_BRICKS, COUNT_COMPONENTS, COUNT_WIRES, COUNT_KINDS } Count;

typedef struct {
    OwnerId owner;
    uint32_t counts[COUNT_KINDS];
} Tally;

typedef struct {
    ChunkKey key;
    uint64_t revision;  // when it was last surveyed
    const Chunk *chunk; // during a save; NULL once it has left the world
    bool has_changed;   // since the last commit: its rows may have moved
    bool is_stale;      // its files must be written, because it has changed or names rows that have
    bool names_missing_brick;
    uint32_t counts[COUNT_KINDS];
    ARRAY(Tally) tallies;
    ARRAY(ChunkKey) named; // the other chunks whose rows it names
} StoredChunk;

typedef struct {
    GridId id;
    bool is_present, is_stale;
} StoredGrid;

struct Store {
    const World *world; // during a save
    const Catalog *catalog;
    bool has_committed;

    Tables tables;
    Map table_rows[TABLE_COUNT];             // by Name
    ARRAY(uint32_t) kind_rows;               // by KindId, the row of its asset; MAP_NONE until it is used
    uint16_t material_rows[LIMIT_MATERIALS]; // by MaterialId, its row plus one; zero until it is used
    Layout components, entities;
    uint32_t committed_component_types;
    bool is_retyped; // one of those had no data and now has, so every file of components is stale

    ARRAY(StoredChunk) chunks;
    Map chunk_rows;
    ARRAY(StoredGrid) grids;
    Map grid_rows;
    About committed_about, about; // for their carried files
};

// Brings the chunks, grids, tables and growing layouts up to date with the world.
void store_survey(Store *store);

static inline uint32_t store_row(const Store *store, Table table, Name name)
{
    return map_get(&store->table_rows[table], name);
}

// The main grid's own entity, where there is one, comes after the world's.
size_t store_entity_count(const Store *store);
const Entity *store_entity_at(const Store *store, size_t index);

bool store_row_of(const void *store, BrickId id, RowRef *out);
Links store_links(const Store *store, ChunkKey here);

// A component or an entity, on its way out.
typedef struct {
    uint32_t type; // a row of its table
    uint32_t row;  // of its brick, or of the entity
    const Blob *data;
} Instance;
typedef ARRAY(Instance) Instances;

// Sorts them by type, and writes the runs.
void store_write_runs(Instances *instances, Buffer *out);
// Appends their data. What a reader would not get back exactly goes into `side` as well.
MUST_USE Err store_write_data(const Store *store, Table types, ChunkKey here, const Instances *instances,
                              Buffer *out, SideWriter *side, Error *error);

// These fill in the files that are needed, among one for each ChunkFile.
void store_encode_bricks(const Store *store, const StoredChunk *stored, Packed *files);
MUST_USE Err store_encode_fittings(const Store *store, const StoredChunk *stored, Packed *files,
                                   Error *error);
// Sends the files of entities, and their index.
MUST_USE Err store_send_entities(const Store *store, TreeSink sink, Error *error);
// Sends the name tables, the owners, the schemas, and the chunk indexes that changed.
MUST_USE Err store_send_tables(const Store *store, TreeSink sink, Error *error);

// Sends the files from `first` up to `end`, and removes those that are not needed.
MUST_USE Err store_send_chunk(const Store *store, TreeSink sink, ChunkKey key, const Packed *files,
                              ChunkFile first, ChunkFile end, Error *error);
MUST_USE Err store_send(TreeSink sink, const char *path, Bytes content, Error *error);
// The same, and then frees the buffer.
MUST_USE Err store_send_buffer(TreeSink sink, const char *path, Buffer *content, Error *error);
Packed store_pack_buffer(Buffer *content); // frees it

static inline void write_int3(Buffer *out, Int3 point)
{
    for (int axis = 0; axis < 3; axis++)
        msgpack_write_integer(out, point.axis[axis]);
}
