// formats/tree/database.h: a connection to a .brdb, which may be hostile.
//
// The first fault latches, and later calls do nothing and yield no rows: check once, after a run of calls.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

#include <sqlite3.h>

#define DATABASE_MAGIC "SQLite format 3"

typedef struct Database Database;

// Refuses what is missing, unreadable or no database at all, in plainer words than SQLite's.
MUST_USE Err database_check_file(const char *path, Error *error);

// These always give a database: database_check() it, and database_close() it.
// Changes nothing, even where the last writer died: that is repaired in a private copy.
Database *database_open_to_read(const char *path);
Database *database_open_bytes(Bytes bytes);
Database *database_open_to_write(const char *path);
// For an empty file that nobody else knows of yet, so it has no journal. Makes the tables.
Database *database_create(const char *path);
void database_close(Database *database); // rolls back what is not committed

MUST_USE Err database_check(const Database *database, Error *error);
void database_forgive_damage(Database *database); // lets reading go on after a page that is damaged
// For one that was opened to read and found damaged, as one that is cut short is at once.
void database_read_what_is_left(Database *database);
uint64_t database_bytes(const Database *database);

void database_execute(Database *database, const char *sql);

// A value for a `?`. Text and bytes are borrowed until the statement's next use.
typedef struct {
    int type; // SQLITE_INTEGER and so on
    int64_t integer;
    const void *data;
    size_t size;
} Argument;

Argument sql_integer(int64_t value);
Argument sql_id(int64_t id); // INT64_MIN is NULL
Argument sql_text(const char *text);
Argument sql_bytes(const void *data, size_t size);

// Runs `sql`, a literal, whose statement is kept for next time. Returns it at its first row, or NULL if it
// has none. database_next() moves on in the same way.
sqlite3_stmt *database_run(Database *database, const char *sql, const Argument *arguments);
sqlite3_stmt *database_next(Database *database, sqlite3_stmt *row);
#define database_query(database, sql, ...) database_run(database, sql, (const Argument[]){__VA_ARGS__})

int64_t database_last_id(const Database *database);
int64_t sql_column_id(sqlite3_stmt *row, int column); // NULL is INT64_MIN
Bytes sql_column_bytes(sqlite3_stmt *row, int column);

// Call before putting another file at `path`: SQLite would play the old one's journal into it.
void database_retire_journals(const char *path);
