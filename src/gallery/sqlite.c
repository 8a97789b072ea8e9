#include "base/hash.h"
#include "gallery/backend.h"

#include <sqlite3.h>

enum { KEPT_STATEMENTS = 509 };

typedef struct {
    sqlite3 *handle;
    sqlite3_stmt *kept[KEPT_STATEMENTS]; // by the hash of their text
} Connection;

static Err connect_to(const char *place, void **out, Error *error)
{
    sqlite3 *connection = NULL;
    if (sqlite3_open_v2(place, &connection, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX,
                        NULL) ||
        sqlite3_busy_timeout(connection, 20000) ||
        sqlite3_exec(connection,
                     "PRAGMA temp_store = MEMORY; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; "
                     "PRAGMA mmap_size = 2000000000; "
                     "PRAGMA cache_size = -32000",
                     NULL, NULL, NULL)) {
        error_record(error, ERR_IO, "%s: %s", place, sqlite3_errmsg(connection));
        sqlite3_close(connection);
        return ERR_IO;
    }
    *out = mem_copy(&(Connection){.handle = connection}, 1, sizeof(Connection));
    return ERR_NONE;
}

static void disconnect(void *context)
{
    Connection *connection = context;
    for (size_t i = 0; i < KEPT_STATEMENTS; i++)
        sqlite3_finalize(connection->kept[i]);
    sqlite3_close(connection->handle);
    free(connection);
}

// SQLite numbers its parameters as they come, whatever they are called.
static void bind_values(sqlite3_stmt *prepared, const Statement *statement)
{
    for (int place = 1; place <= sqlite3_bind_parameter_count(prepared); place++) {
        const json_t *value = json_array_get(
            statement->values, strtoul(sqlite3_bind_parameter_name(prepared, place) + 1, NULL, 10) - 1);
        if (json_is_string(value))
            sqlite3_bind_text(prepared, place, json_string_value(value), -1, SQLITE_STATIC);
        else if (value)
            sqlite3_bind_int64(prepared, place, json_integer_value(value));
        else if (statement->last_value)
            sqlite3_bind_blob64(prepared, place, statement->last_value->data, statement->last_value->size,
                                SQLITE_STATIC);
    }
}

static void take_row(sqlite3_stmt *prepared, const Statement *statement)
{
    if (statement->bytes) {
        const void *data = sqlite3_column_blob(prepared, 0);
        write_bytes(statement->bytes, data, (size_t)sqlite3_column_bytes(prepared, 0));
        return;
    }
    json_t *row = json_object();
    for (int i = 0; i < sqlite3_column_count(prepared); i++)
        json_object_set_new_nocheck(row, sqlite3_column_name(prepared, i),
                                    sqlite3_column_type(prepared, i) == SQLITE_TEXT
                                        ? json_string((const char *)sqlite3_column_text(prepared, i))
                                        : json_integer(sqlite3_column_int64(prepared, i)));
    json_array_append_new(statement->rows, row);
}

// NULL if it does not compile.
static sqlite3_stmt *prepare(Connection *connection, const char *sql)
{
    sqlite3_stmt **kept = &connection->kept[hash_text(sql) % KEPT_STATEMENTS];
    if (!*kept || strcmp(sqlite3_sql(*kept), sql) != 0) {
        sqlite3_finalize(*kept);
        sqlite3_prepare_v2(connection->handle, sql, -1, kept, NULL);
    }
    return *kept;
}

static Err run(void *context, const Statement *statement, Error *error)
{
    Connection *connection = context;
    sqlite3_stmt *prepared = prepare(connection, statement->sql);
    if (!prepared)
        return error_set(error, ERR_IO, "%s", sqlite3_errmsg(connection->handle));
    bind_values(prepared, statement);
    int code;
    while ((code = sqlite3_step(prepared)) == SQLITE_ROW)
        take_row(prepared, statement);
    const Err result =
        code == SQLITE_DONE ? ERR_NONE : error_set(error, ERR_IO, "%s", sqlite3_errmsg(connection->handle));
    sqlite3_reset(prepared);
    sqlite3_clear_bindings(prepared);
    return result;
}

static bool is_alive(void *connection)
{
    return sqlite3_get_autocommit(
        ((Connection *)connection)->handle); // else it could not even take a transaction back
}

const Backend sqlite_backend = {connect_to, disconnect, is_alive, run, {"BEGIN IMMEDIATE"}};
