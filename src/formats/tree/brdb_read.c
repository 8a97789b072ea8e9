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

static sqlite3_stmt *first_row(Database *database, bool of_files)
{
    return database_run(
        database,
        of_files ? "SELECT content_id, parent_id, name, created_at, deleted_at FROM files ORDER BY file_id"
                 : "SELECT folder_id, parent_id, name, created_at, deleted_at FROM folders",
        NULL);
}

// `moment` is NULL for the present.
static Err list_rows(Database *database, bool are_files, const int64_t *moment, Tree *tree, Error *error)
{
    for (sqlite3_stmt *at = first_row(database, are_files); at; at = database_next(database, at)) {
        TreeRow row = {.id = sql_column_id(at, 0),
                       .blob = sql_column_id(at, 0),
                       .parent = sql_column_id(at, 1),
                       .name = sql_column_bytes(at, 2),
                       .created_at = sqlite3_column_int64(at, 3),
                       .deleted_at = sqlite3_column_int64(at, 4),
                       .is_present = sqlite3_column_type(at, 4) == SQLITE_NULL};
        if (moment)
            row.is_present = row.created_at <= *moment && (row.is_present || row.deleted_at > *moment);
        if (tree->listed_until && row.created_at > tree->listed_until)
            continue;
        const Err result = are_files ? tree_add_file(tree, &row, error) : tree_add_folder(tree, &row, error);
        if (result && (result != ERR_CORRUPT || !tree->is_list_damaged)) // its folder may lie past the break
            return result;
    }
    if (tree->is_list_damaged)
        database_forgive_damage(database);
    return database_check(database, error);
}

static Tree begin_tree(Database *database)
{
    Tree tree = tree_begin(database_bytes(database));
    tree.source = database;
    tree.fetch = fetch;
    return tree;
}

static Err list_all(Database *database, const int64_t *moment, Tree *tree, Error *error)
{
    TRY(list_rows(database, false, moment, tree, error));
    TRY(list_rows(database, true, moment, tree, error));
    return tree_finish(tree, error);
}

Err brdb_open(Database *database, int64_t revision, Tree *out, Error *error)
{
    *out = begin_tree(database);
    sqlite3_stmt *row = database_query(database, "SELECT created_at FROM revisions WHERE revision_id = ?",
                                       sql_integer(revision));
    TRY(database_check(database, error));
    if (revision && !row)
        return error_set(error, ERR_MISSING, "it has no revision %lld", (long long)revision);
    const int64_t moment = row ? sqlite3_column_int64(row, 0) : 0;
    return list_all(database, revision ? &moment : NULL, out, error);
}

// Rows lie in the order of their saves. So where a list breaks off, the saves before its last are all there.
static void find_break(Database *database, bool of_files, Tree *tree)
{
    int64_t last = 0, before_last = 0;
    for (sqlite3_stmt *at = first_row(database, of_files); at; at = database_next(database, at)) {
        const int64_t time = sqlite3_column_int64(at, 3);
        before_last = time > last ? last : before_last;
        last = time > last ? time : last;
    }
    if (database_check(database, NULL) != ERR_CORRUPT)
        return;
    database_forgive_damage(database);
    if (!tree->is_list_damaged || before_last < tree->listed_until)
        tree->listed_until = before_last;
    tree->is_list_damaged = true;
}

Err brdb_open_with_past(Database *database, Tree *out, Error *error)
{
    database_read_what_is_left(database);
    *out = begin_tree(database);
    out->keeps_past = true;
    TRY(database_check(database, error));
    find_break(database, false, out);
    find_break(database, true, out);
    return list_all(database, out->listed_until ? &out->listed_until : NULL, out, error);
}
