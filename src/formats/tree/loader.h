// formats/tree/loader.h: what the load*.c files share.
#pragma once

#include "formats/tree/known_types.h"
#include "formats/tree/load.h"
#include "formats/tree/paths.h"
#include "formats/tree/record.h"
#include "formats/tree/side_data.h"
#include "world/builder.h"

typedef struct {
    ChunkKey key;
    int64_t centre[3]; // in its grid's frame
    bool has_bricks, has_components, has_wires;
    bool is_older;    // its bricks are of an earlier save, so other chunks may mean other rows
    BrickId first_id; // its rows have this id and those after it
    uint32_t brick_count;
} LoadedChunk;

typedef struct {
    Tree *tree;
    const LoadOptions *options;
    LoadReport *report;
    Builder *builder;
    Catalog *catalog;

    ARRAY(Schema *) schemas;
    Map schema_rows; // by blob
    Tables tables;
    Map catalog_rows[TABLE_COUNT]; // what the tables' rows have become, once used
    ARRAY(OwnerId) owners;
    ARRAY(LoadedChunk) chunks;
    Map chunk_rows;
    size_t chunks_loaded;
    uint64_t earning_bricks; // those that have added to the tree's allowance
    ARRAY(Int3) entity_chunks;
    BlobPool pool;

    // What is left out or made good, for the warnings.
    uint64_t lost_bricks, doubtful_wires, loose_wires, repeated_components, unlisted_owners, void_side_files;
    Names unread_columns;
} Loader;

// A .mps file, from its fetching to its reading. mps_file_close() it whatever happens.
typedef struct {
    TreePath path;
    Part part;
    const Schema *schema;
    Packed content, side_content;
    Record record;
    SideReader side;
    bool side_is_void;
} MpsFile;

// `side_path` may be NULL. Errors of these two name the file.
MUST_USE Err mps_file_fetch(MpsFile *file, Loader *loader, Part part, const char *path, const char *side_path,
                            Error *error);
MUST_USE Err mps_file_open(MpsFile *file, Error *error);        // on any thread
void mps_file_note_losses(const MpsFile *file, Loader *loader); // once it has been read
void mps_file_close(MpsFile *file);

// Does all four around `read`, and names the file in its errors. `chunk` is handed on.
typedef Err MpsVisitor(Loader *loader, MpsFile *file, ChunkKey chunk, Error *error);
MUST_USE Err loader_visit(Loader *loader, Part part, const char *path, const char *side_path, ChunkKey chunk,
                          MpsVisitor *read, Error *error);

MUST_USE Err loader_text(const Loader *loader, Table table, int64_t row, const char **out, Error *error);
// The Name that a row of that table stands for; for fixed assets the KindId, for materials the MaterialId.
MUST_USE Err loader_resolve(Loader *loader, Table table, int64_t row, uint32_t *out, Error *error);
OwnerId loader_owner(Loader *loader, int64_t row); // public for a row that is not listed
bool loader_chunk_is_older(const Loader *loader, ChunkKey key);
BrickId loader_brick_at(const void *loader, RowRef ref); // zero: none

// The types and data of a file's components or entities, in order. The pool owns the blobs.
typedef ARRAY(Component) InstanceList;
// There may be `most` of them at most. array_free() the result whatever happens.
MUST_USE Err load_instances(Loader *loader, MpsFile *file, ChunkKey chunk, size_t most, InstanceList *out,
                            Error *error);

MUST_USE Err load_tables(Loader *loader, Error *error);
MUST_USE Err load_owners(Loader *loader, Error *error);
MUST_USE Err load_bricks(Loader *loader, Error *error);
MUST_USE Err load_entities(Loader *loader, Error *error);
MUST_USE Err load_fittings(Loader *loader, Error *error);
