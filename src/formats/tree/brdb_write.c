#include "base/text.h"
#include "formats/tree/brdb.h"
#include "formats/tree/paths.h"
#include "platform/file.h"

#include <string.h>

#define NO_ROW INT64_MIN

static Buffer stamp_bytes(Stamp stamp)
{
    Buffer bytes = {0};
    write_u8(&bytes, STAMP_VERSION);
    write_u64(&bytes, (uint64_t)stamp.revision);
    write_u64(&bytes, (uint64_t)stamp.time);
    return bytes;
}

static bool find_latest_revision(Database *database, Stamp *out)
{
    sqlite3_stmt *row = database_run(
        database, "SELECT revision_id, created_at FROM revisions ORDER BY revision_id DESC LIMIT 1", NULL);
    *out = row ? (Stamp){sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1)} : (Stamp){0};
    return row != NULL;
}

// Each save of ours ends by writing a file that names its revision. Another program's save adds a revision
// or a file after it, and another program's copy of the tree has other times.
bool brdb_find_our_stamp(Database *database, Stamp *out)
{
    if (!find_latest_revision(database, out) || out->time < 0 || out->time > INT64_MAX / 2)
        return false;
    Buffer bytes = stamp_bytes(*out);
    const Digest digest = digest_of(buffer_bytes(&bytes));
    array_free(&bytes);
    return database_query(database,
                          "SELECT 1 FROM files JOIN blobs ON blob_id = content_id"
                          " WHERE file_id = (SELECT max(file_id) FROM files)"
                          " AND deleted_at IS NULL AND created_at = ? AND hash = ?",
                          sql_integer(out->time), sql_bytes(&digest, sizeof digest)) != NULL;
}

BrdbWriter brdb_writer_begin(Database *database, const char *description, int64_t now)
{
    static const char add[] = "INSERT INTO revisions (description, created_at) VALUES (?, ?)";
    Stamp latest;
    if (!find_latest_revision(database, &latest)) // As in the game, this one shares the first save's time.
        database_query(database, add, sql_text("Initial Revision"), sql_integer(now));
    else if (now <= latest.time)
        now = latest.time + 1;
    database_query(database, add, sql_text(description), sql_integer(now));
    return (BrdbWriter){.database = database, .stamp = {database_last_id(database), now}};
}

void brdb_writer_clear(BrdbWriter *writer)
{
    const Argument now = sql_integer(writer->stamp.time);
    database_query(writer->database, "UPDATE files SET deleted_at = ? WHERE deleted_at IS NULL", now);
    database_query(writer->database, "UPDATE folders SET deleted_at = ? WHERE deleted_at IS NULL", now);
}

// Finds the folder that `path` lies in. Fails only when that is not there and `makes` is false.
static bool find_parent(BrdbWriter *writer, const char *path, bool makes, int64_t *out)
{
    const char *slash = strrchr(path, '/');
    *out = TREE_ROOT;
    if (!slash)
        return true;
    char *folder = text_from_bytes(path, (size_t)(slash - path));
    const uint32_t row = names_add(&writer->folder_paths, folder);
    free(folder);
    if (row == writer->folder_ids.count)
        array_push(&writer->folder_ids, NO_ROW);
    *out = writer->folder_ids.items[row];
    const char *kept = names_at(&writer->folder_paths, row);
    int64_t parent;
    if (*out != NO_ROW || !find_parent(writer, kept, makes, &parent))
        return *out != NO_ROW;

    sqlite3_stmt *found = database_query(
        writer->database,
        "SELECT folder_id FROM folders WHERE parent_id IS ? AND name = ? AND deleted_at IS NULL",
        sql_id(parent), sql_text(path_file_name(kept)));
    if (!found && !makes)
        return false;
    if (!found)
        database_query(writer->database, "INSERT INTO folders (parent_id, name, created_at) VALUES (?, ?, ?)",
                       sql_id(parent), sql_text(path_file_name(kept)), sql_integer(writer->stamp.time));
    *out = writer->folder_ids.items[row] =
        found ? sqlite3_column_int64(found, 0) : database_last_id(writer->database);
    return true;
}

static int64_t add_blob(BrdbWriter *writer, const Packed *content)
{
    const Argument size = sql_integer(content->size),
                   hash = sql_bytes(&content->digest, sizeof content->digest);
    sqlite3_stmt *found = database_query(
        writer->database, "SELECT blob_id FROM blobs WHERE size_uncompressed = ? AND hash = ?", size, hash);
    if (found)
        return sqlite3_column_int64(found, 0);
    database_query(writer->database,
                   "INSERT INTO blobs (compression, size_uncompressed, size_compressed, hash, content) "
                   "VALUES (?, ?, ?, ?, ?)",
                   sql_integer(content->packing), size, sql_integer((int64_t)content->data.count), hash,
                   sql_bytes(content->data.items, content->data.count));
    writer->bytes_written += content->data.count;
    return database_last_id(writer->database);
}

// Returns whether there was such a file.
static bool delete_file(BrdbWriter *writer, int64_t folder, const char *path)
{
    return database_query(writer->database,
                          "UPDATE files SET deleted_at = ? WHERE parent_id IS ? AND name = ? AND deleted_at "
                          "IS NULL RETURNING 1",
                          sql_integer(writer->stamp.time), sql_id(folder),
                          sql_text(path_file_name(path))) != NULL;
}

static Err put(void *context, const char *path, const Packed *content, bool is_forced, Error *error)
{
    BrdbWriter *writer = context;
    TRY(packed_check(content, error));
    int64_t folder;
    find_parent(writer, path, true, &folder);
    const Argument parent = sql_id(folder), name = sql_text(path_file_name(path)),
                   blob = sql_integer(add_blob(writer, content));
    if (is_forced ||
        !database_query(
            writer->database,
            "SELECT 1 FROM files WHERE parent_id IS ? AND name = ? AND deleted_at IS NULL AND content_id = ?",
            parent, name, blob)) {
        delete_file(writer, folder, path);
        database_query(writer->database,
                       "INSERT INTO files (parent_id, name, content_id, created_at) VALUES (?, ?, ?, ?)",
                       parent, name, blob, sql_integer(writer->stamp.time));
    }
    return database_check(writer->database, error);
}

// Readers find grids by listing folders, so one that is left empty must go.
static void prune_parent(BrdbWriter *writer, const char *path)
{
    int64_t folder;
    if (!find_parent(writer, path, false, &folder) || folder == TREE_ROOT ||
        database_query(writer->database,
                       "SELECT 1 FROM files WHERE parent_id = ?1 AND deleted_at IS NULL"
                       " UNION ALL SELECT 1 FROM folders WHERE parent_id = ?1 AND deleted_at IS NULL",
                       sql_integer(folder)))
        return;
    database_query(writer->database, "UPDATE folders SET deleted_at = ? WHERE folder_id = ?",
                   sql_integer(writer->stamp.time), sql_integer(folder));
    char *above = text_from_bytes(path, (size_t)(path_file_name(path) - 1 - path));
    writer->folder_ids.items[names_find(&writer->folder_paths, above)] = NO_ROW;
    prune_parent(writer, above);
    free(above);
}

static Err remove_file(void *context, const char *path, Error *error)
{
    BrdbWriter *writer = context;
    int64_t folder;
    if (find_parent(writer, path, false, &folder) && delete_file(writer, folder, path))
        prune_parent(writer, path);
    return database_check(writer->database, error);
}

TreeSink brdb_writer_sink(BrdbWriter *writer)
{
    return (TreeSink){writer, put, remove_file};
}

Err brdb_writer_commit(BrdbWriter *writer, Error *error)
{
    Buffer bytes = stamp_bytes(writer->stamp);
    Packed stamp = packed_create(buffer_bytes(&bytes));
    const Err result = put(writer, PATH_STAMP, &stamp, true, error);
    packed_free(&stamp);
    array_free(&bytes);
    TRY(result);
    database_execute(writer->database, "COMMIT");
    return database_check(writer->database, error);
}

void brdb_writer_free(BrdbWriter *writer)
{
    names_free(&writer->folder_paths);
    array_free(&writer->folder_ids);
}
