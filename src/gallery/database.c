#include "gallery/database.h"

#include "base/text.h"
#include "gallery/backend.h"
#include "platform/thread.h"

#include <assert.h>

enum { CONNECTIONS = 8 };

struct Db {
    DbPool *database;
    void *connection; // NULL until it is needed
    bool is_lent, has_begun;
    json_t *answers;
    Error failure;
};

struct DbPool {
    const Backend *backend;
    char *place;
    Mutex *mutex;
    Condition *returned;
    Db pool[CONNECTIONS];
};

Err db_pool_open(const char *place, DbPool **out, Error *error)
{
    const bool is_postgres =
        text_starts_with(place, "postgresql://") || text_starts_with(place, "postgres://");
    DbPool *database = NEW(DbPool);
    *database = (DbPool){is_postgres ? &postgres_backend : &sqlite_backend, text_copy(place), mutex_create(),
                         .returned = condition_create()};
    Db *db = db_borrow(database);
    db_begin(db);
    const Err migrated = schema_migrate(db, is_postgres, error), stored = db_give_back(db, !migrated, error);
    if (migrated || stored)
        db_pool_close(database);
    else
        *out = database;
    return stored ? stored : migrated;
}

void db_pool_close(DbPool *database)
{
    if (!database)
        return;
    for (size_t i = 0; i < CONNECTIONS; i++)
        if (database->pool[i].connection)
            database->backend->disconnect(database->pool[i].connection);
    condition_destroy(database->returned);
    mutex_destroy(database->mutex);
    free(database->place);
    free(database);
}

static Db *first_free(DbPool *database)
{
    for (size_t i = 0; i < CONNECTIONS; i++)
        if (!database->pool[i].is_lent)
            return &database->pool[i];
    return NULL;
}

Db *db_borrow(DbPool *database)
{
    mutex_lock(database->mutex);
    Db *db;
    while (!(db = first_free(database)))
        condition_wait(database->returned, database->mutex);
    *db = (Db){database, db->connection, .is_lent = true, .answers = json_array()};
    mutex_unlock(database->mutex);
    if (db->connection && !database->backend->is_alive(db->connection)) {
        database->backend->disconnect(db->connection);
        db->connection = NULL;
    }
    if (!db->connection)
        database->backend->connect(database->place, &db->connection, &db->failure);
    return db;
}

Err db_give_back(Db *db, bool keeps, Error *error)
{
    DbPool *database = db->database;
    if (db->has_begun && keeps)
        db_run(db, "COMMIT", json_array());
    if (db->has_begun && db->connection && (!keeps || db->failure.code))
        database->backend->run(db->connection, &(Statement){.sql = "ROLLBACK"}, NULL);
    const Err result =
        db->failure.code ? error_set(error, db->failure.code, "%s", db->failure.message) : ERR_NONE;
    json_decref(db->answers);
    mutex_lock(database->mutex);
    db->is_lent = false;
    condition_wake_one(database->returned);
    mutex_unlock(database->mutex);
    return result;
}

void db_begin(Db *db)
{
    db->has_begun = true;
    for (const char *const *sql = db->database->backend->begin; *sql; sql++)
        db_run(db, *sql, json_array());
}

static json_t *run(Db *db, Statement statement, json_t *values)
{
    if (!values && !db->failure.code)
        error_record(&db->failure, ERR_INVALID, "a value is no text");
    statement.values = values;
    statement.rows = json_array();
    json_array_append_new(db->answers, statement.rows);
    if (!db->failure.code)
        db->database->backend->run(db->connection, &statement, &db->failure);
    json_decref(values);
    return statement.rows;
}

json_t *db_run(Db *db, const char *sql, json_t *values)
{
    return run(db, (Statement){.sql = sql}, values);
}

void db_put_bytes(Db *db, const char *sql, json_t *values, Bytes last)
{
    assert(last.size);
    run(db, (Statement){sql, .last_value = &last}, values);
}

void db_get_bytes(Db *db, const char *sql, json_t *values, Buffer *out)
{
    run(db, (Statement){sql, .bytes = out}, values);
}

json_int_t db_next_id(Db *db, const char *counter)
{
    return row_number(DB_ROW(db,
                             "INSERT INTO counters VALUES ($1, 1) ON CONFLICT (name) DO UPDATE SET latest = "
                             "counters.latest + 1 RETURNING latest",
                             "s", counter),
                      "latest");
}

json_int_t row_number(const json_t *row, const char *column)
{
    return json_integer_value(json_object_get(row, column));
}

const char *row_text(const json_t *row, const char *column)
{
    const char *text = json_string_value(json_object_get(row, column));
    return text ? text : "";
}

void row_make_flag(json_t *row, const char *column)
{
    json_object_set_new(row, column, json_boolean(row_number(row, column)));
}
