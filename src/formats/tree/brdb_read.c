#include "formats/tree/brdb.h"

#include <string.h>

static Err fetch(void *source, int64_t blob, Packed *out, Error *error)
{
    sqlite3_stmt *row = database_query(
        source,
        "SELECT compression, size_uncompressed, delta_base_id, hash, content FROM blobs WHERE blob_id = ?",
        sql_integer(blob));
    const Err result = database_check(source, error);
    database_forgive_damage(source); // it may lie in this blob's pages alone
    TRY(result);
    if (!row)
        return error_set(error, ERR_CORRUPT, "its content is missing from the database");
    if (sqlite3_column_type(row, 2) != SQLITE_NULL)
        return error_set(error, ERR_UNSUPPORTED, "it is stored as a delta, which is not supported");
    const Bytes hash = sql_column_bytes(row, 3), content = sql_column_bytes(row, 4);
    if (hash.size != sizeof out->digest)
        return error_set(error, ERR_CORRUPT, "its hash is malformed");
    out->packing = sqlite3_column_int64(row, 0);
    out->size = sqlite3_column_int64(row, 1);
    memcpy(&out->digest, hash.data, hash.size);
    write_bytes(&out->data, content.data, content.size);
    return ERR_NONE;
}

// `moment` is NULL for the present.
static Err list_rows(Database *database, bool are_files, const int64_t *moment, Tree *tree, Error *error)
{
    const char *sql =
        are_files ? "SELECT content_id, parent_id, name, created_at, deleted_at FROM files ORDER BY file_id"
                  : "SELECT folder_id, parent_id, name, created_at, deleted_at FROM folders";
    for (sqlite3_stmt *at = database_run(database, sql, NULL); at; at = database_next(database, at)) {
        TreeRow row = {.id = sql_column_id(at, 0),
                       .blob = sql_column_id(at, 0),
                       .parent = sql_column_id(at, 1),
                       .name = sql_column_bytes(at, 2),
                       .created_at = sqlite3_column_int64(at, 3),
                       .deleted_at = sqlite3_column_int64(at, 4),
                       .is_present = sqlite3_column_type(at, 4) == SQLITE_NULL};
        if (moment)
            row.is_present = row.created_at <= *moment && (row.is_present || row.deleted_at > *moment);
        TRY(are_files ? tree_add_file(tree, &row, error) : tree_add_folder(tree, &row, error));
    }
    return database_check(database, error);
}

static Err open_tree(Database *database, int64_t revision, bool keeps_past, Tree *out, Error *error)
{
    *out = tree_begin(database_bytes(database));
    out->keeps_past = keeps_past;
    out->source = database;
    out->fetch = fetch;
    sqlite3_stmt *row = database_query(database, "SELECT created_at FROM revisions WHERE revision_id = ?",
                                       sql_integer(revision));
    TRY(database_check(database, error));
    if (revision && !row)
        return error_set(error, ERR_MISSING, "it has no revision %lld", (long long)revision);
    const int64_t moment = row ? sqlite3_column_int64(row, 0) : 0;
    TRY(list_rows(database, false, revision ? &moment : NULL, out, error));
    TRY(list_rows(database, true, revision ? &moment : NULL, out, error));
    return tree_finish(out, error);
}

Err brdb_open(Database *database, int64_t revision, Tree *out, Error *error)
{
    return open_tree(database, revision, false, out, error);
}

Err brdb_open_with_past(Database *database, Tree *out, Error *error)
{
    return open_tree(database, 0, true, out, error);
}
