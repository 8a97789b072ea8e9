// gallery/database.h: SQLite or PostgreSQL, behind one dialect. Any thread may borrow a connection.
//
// The first failure latches: later statements do nothing and yield no rows, so one check at the end suffices.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

#include <jansson.h>

typedef struct DbPool DbPool;
typedef struct Db Db; // a connection

// `place` is a postgresql:// address or a file's path. It brings the schema up to date, and refuses a newer
// one.
MUST_USE Err db_pool_open(const char *place, DbPool **out, Error *error);
void db_pool_close(DbPool *database); // may be NULL

Db *db_borrow(DbPool *database); // it waits for one
// Commits what was begun if `keeps`, or else takes it back. The rows end here.
MUST_USE Err db_give_back(Db *db, bool keeps, Error *error);

// Writers take turns, among all copies of the service, so none sees another's half.
void db_begin(Db *db);

// Takes `values`, an array of texts and integers for $1 and on. Yields an array of objects, by the columns'
// names.
json_t *db_run(Db *db, const char *sql, json_t *values);
// With json_pack()'s letters and values.
#define DB_ROWS(db, sql, letters, ...) db_run(db, sql, json_pack("[" letters "]", __VA_ARGS__))
#define DB_ROW(db, ...) json_array_get(DB_ROWS(db, __VA_ARGS__), 0) // NULL if there is none

void db_put_bytes(Db *db, const char *sql, json_t *values, Bytes last);  // which is one more value
void db_get_bytes(Db *db, const char *sql, json_t *values, Buffer *out); // appends the first column

json_int_t db_next_id(Db *db, const char *counter); // never one that was used before

// Zero and empty for what is absent.
json_int_t row_number(const json_t *row, const char *column);
const char *row_text(const json_t *row, const char *column);
void row_make_flag(json_t *row, const char *column); // a number becomes true or false

MUST_USE Err schema_migrate(Db *db, bool is_postgres, Error *error); // for database.c
