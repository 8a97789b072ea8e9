// formats/tree/tree.h: the tree of files in a .brz or .brdb, at one moment, whichever container holds it.
#pragma once

#include "formats/tree/names.h"
#include "formats/tree/packed.h"

#define TREE_ROOT INT64_MIN    // as a parent
#define TREE_NO_BLOB INT64_MIN // an empty file

// A file or folder as a container lists it.
typedef struct {
    int64_t id, parent; // folders only have an id
    Bytes name;
    int64_t blob, created_at, deleted_at;
    bool is_present; // at the moment that is being read
} TreeRow;

typedef enum { TREE_FILE_SOUND, TREE_FILE_OLDER, TREE_FILE_LOST } TreeFileState; // only a salvage changes it

typedef struct {
    int64_t blob, created_at;
    TreeFileState state;
} TreeFile;

// A version that a later save has replaced or deleted.
typedef struct {
    TreeFile file;
    int64_t deleted_at;
    uint32_t path, earlier; // the row of the version before; MAP_NONE: none
    bool is_of_this_world;  // no save since has started over, with other tables of names
} PastFile;

typedef struct {
    int64_t parent;
    char *name;
    bool is_present;
} TreeFolder;

typedef struct {
    uint32_t path, order;
    TreeFile file;
} SchemaVersion;

typedef struct {
    Names paths;
    ARRAY(TreeFile) files; // parallel to the paths

    uint64_t container_bytes;
    // Bytes that reading may still bring into memory. It bounds what a small hostile file can cost.
    uint64_t allowance;
    // Those that it has brought in or is about to, roughly, and those that the machine has room for.
    uint64_t memory_used, memory_limit;
    void *source;
    Err (*fetch)(void *source, int64_t blob, Packed *out, Error *error);
    void (*close)(void *source);

    ARRAY(TreeFolder) folders;
    Map folder_rows;
    Names schema_paths;
    ARRAY(SchemaVersion) schema_versions; // past ones too

    // For a salvage. If a database's list of files is damaged, the tree is as of an earlier moment, or else
    // has only the start of that list.
    bool is_list_damaged;
    int64_t listed_until; // that moment; zero: none

    bool keeps_past; // set it before any file is added
    Names past_paths;
    ARRAY(uint32_t) newest_past; // parallel
    ARRAY(PastFile) past;
} Tree;

// For containers: all folders, then all files, oldest first, then tree_finish(). After any failure, and at
// the end, tree_close() it.
Tree tree_begin(uint64_t container_bytes);
MUST_USE Err tree_add_folder(Tree *tree, const TreeRow *row, Error *error);
MUST_USE Err tree_add_file(Tree *tree, const TreeRow *row, Error *error);
MUST_USE Err tree_finish(Tree *tree, Error *error);
void tree_close(Tree *tree);

const TreeFile *tree_find(const Tree *tree, const char *path); // NULL when absent or lost
bool tree_has_lost(const Tree *tree, const char *path);
bool tree_has_older(const Tree *tree, const char *path);
void tree_put(Tree *tree, const char *path, TreeFile file);       // adds or replaces
const PastFile *tree_past_of(const Tree *tree, const char *path); // the newest, or NULL

// The version of a .schema file that was there when `file` was written; NULL when there is none.
const TreeFile *tree_schema_of(const Tree *tree, const char *schema_path, const TreeFile *file);

// Both count toward the memory limit, and the second toward the allowance too.
MUST_USE Err tree_reserve(Tree *tree, uint64_t bytes, Error *error);
MUST_USE Err tree_spend(Tree *tree, uint64_t bytes, Error *error);
// packed_free() the result of these whatever happens. The first leaves the unpacking to any thread.
MUST_USE Err tree_fetch(Tree *tree, const TreeFile *file, Packed *out, Error *error);
MUST_USE Err tree_read(Tree *tree, const TreeFile *file, Packed *out, Error *error);
// As tree_read(), for content that is freed before the next is read, and so counts against nothing later.
MUST_USE Err tree_peek(Tree *tree, const TreeFile *file, Packed *out, Error *error);

// Where a writer's files go.
typedef struct {
    void *context;
    // Unless `is_forced`, a file that is already there with this content may be left as it is.
    Err (*put)(void *context, const char *path, const Packed *content, bool is_forced, Error *error);
    Err (*remove)(void *context, const char *path, Error *error); // it need not be there
} TreeSink;
