// formats/tree/brdb.h: the .brdb container: a tree of files in SQLite, with every earlier state of it.
#pragma once

#include "formats/tree/database.h"
#include "formats/tree/tree.h"

// The tree at that revision; zero is the latest. It borrows the database. tree_close() it whatever happens.
MUST_USE Err brdb_open(Database *database, int64_t revision, Tree *out, Error *error);
// For a salvage: the latest that is listed, and what it replaced.
MUST_USE Err brdb_open_with_past(Database *database, Tree *out, Error *error);

enum { STAMP_VERSION = 1 };

// Names a revision that Brickyard wrote.
typedef struct {
    int64_t revision, time;
} Stamp;

// True when the latest change to the database is a save of ours. We save only into files for which that
// holds, so then all of its revisions are ours.
bool brdb_find_our_stamp(Database *database, Stamp *out);

// One revision in the making, inside the transaction of a database that was opened to write, or created.
typedef struct {
    Database *database;
    Stamp stamp;
    uint64_t bytes_written;
    Names folder_paths;        // those looked up so far
    ARRAY(int64_t) folder_ids; // parallel; INT64_MIN: it is not there
} BrdbWriter;

// The revision's time is `now`, or else a second after the one before, so that no two saves share one.
BrdbWriter brdb_writer_begin(Database *database, const char *description, int64_t now);
void brdb_writer_clear(BrdbWriter *writer); // first of all: the revision starts with an empty tree
TreeSink brdb_writer_sink(BrdbWriter *writer);
MUST_USE Err brdb_writer_commit(BrdbWriter *writer, Error *error);
void brdb_writer_free(BrdbWriter *writer);

// Revisions with this description stay if they are from `all_since` on, or are the last of their UTC day and
// from `daily_since` on. The latest always stays.
typedef struct {
    const char *description;
    int64_t all_since, daily_since;
} Thinning;

// For a database of ours that was opened to write. It commits, and drops nothing if the latest is damaged.
MUST_USE Err brdb_thin(Database *database, const Thinning *thinning, uint32_t *dropped, Error *error);
// The same, but it keeps only the latest so many, and gives the room back.
MUST_USE Err brdb_prune(Database *database, int64_t kept, uint32_t *dropped, Error *error);
