#include "formats/world_file.h"

#include "base/text.h"
#include "formats/tree/brdb.h"
#include "formats/tree/load.h"
#include "formats/tree/store.h"
#include "formats/tree/versions.h"
#include "platform/clock.h"
#include "platform/file.h"

struct WorldFile {
    char *path;
    Store *store; // NULL until the file exists
    // The file's latest revision is one of these. A commit that reports failure may have happened all the
    // same.
    Stamp saved, attempted;
};

static Err name_the_file(const char *path, Err result, Error *error)
{
    if (result)
        error_prefix(error, "%s", path);
    return result;
}

WorldFile *world_file_create(const char *path)
{
    WorldFile *file = NEW(WorldFile);
    file->path = text_copy(path);
    return file;
}

// For a file that has not been loaded as it now is. One whose tree is damaged passes.
static Err check_versions(Database *database, Error *error)
{
    Tree tree;
    const Err result =
        brdb_open(database, 0, &tree, NULL) ? ERR_NONE : tree_check_versions(&tree, true, error);
    tree_close(&tree);
    database_forgive_damage(database);
    return result;
}

static Err find_our_stamp(Database *database, Stamp *out, Error *error)
{
    const bool is_ours = brdb_find_our_stamp(database, out);
    TRY(database_check(database, error));
    if (is_ours)
        return ERR_NONE;
    TRY(check_versions(database, error));
    return error_set(error, ERR_DENIED, "another program has saved into it, so it is left as it is");
}

static Err check_may_change(Database *database, Stamp *out, Error *error)
{
    TRY(find_our_stamp(database, out, error));
    return check_versions(database, error);
}

static Err read_tables(const char *path, Stamp *stamp, Tables *tables, Error *error)
{
    TRY(database_check_file(path, error));
    Database *database = database_open_to_read(path);
    Tree tree = {0};
    Err result = find_our_stamp(database, stamp, error);
    result = result ? result : brdb_open(database, 0, &tree, error);
    result = result ? result : tree_load_tables(&tree, tables, error);
    tree_close(&tree);
    database_close(database);
    return result;
}

Err world_file_resume(const char *path, const World *world, WorldFile **out, Error *error)
{
    Tables tables = {0};
    Stamp stamp;
    const Err result = read_tables(path, &stamp, &tables, error);
    if (!result) {
        *out = world_file_create(path);
        (*out)->store = store_resume(world, &tables);
        (*out)->saved = (*out)->attempted = stamp;
    }
    tables_free(&tables);
    return name_the_file(path, result, error);
}

void world_file_close(WorldFile *file)
{
    if (!file)
        return;
    store_destroy(file->store);
    free(file->path);
    free(file);
}

const char *world_file_path(const WorldFile *file)
{
    return file->path;
}

typedef struct {
    const World *world;
    const char *description;
    const WriteOptions *options;
    int64_t now;
    bool starts_over;
    SaveStats stats;
} Request;

static Err write_revision(WorldFile *file, Database *database, Request *request, Error *error)
{
    BrdbWriter writer = brdb_writer_begin(database, request->description, request->now);
    if (request->starts_over)
        brdb_writer_clear(&writer);
    Err result = database_check(database, error);
    result = result ? result
                    : store_write(file->store, request->world, brdb_writer_sink(&writer), request->options,
                                  &request->stats.chunks_written, error);
    result = result ? result : brdb_writer_commit(&writer, error);
    file->attempted = writer.stamp;
    request->stats.revision = writer.stamp.revision;
    request->stats.bytes_written = writer.bytes_written;
    brdb_writer_free(&writer);
    return result;
}

static Err save_whole(WorldFile *file, Request *request, Error *error)
{
    NewFile fresh;
    TRY(new_file_begin(file->path, &fresh, error));
    store_destroy(file->store);
    file->store = store_create(request->world);
    Database *database = database_create(fresh.temporary_path);
    Err result = write_revision(file, database, request, error);
    database_close(database);
    if (result) {
        new_file_abandon(&fresh);
    } else {
        database_retire_journals(fresh.path);
        result = new_file_commit(&fresh, error);
    }
    if (result) {
        store_destroy(file->store);
        file->store = NULL;
    }
    return result;
}

static bool stamps_equal(Stamp a, Stamp b)
{
    return a.revision == b.revision && a.time == b.time;
}

static Err check_is_as_we_left_it(WorldFile *file, Database *database, Error *error)
{
    Stamp latest;
    TRY(find_our_stamp(database, &latest, error));
    if (!stamps_equal(latest, file->saved) && !stamps_equal(latest, file->attempted))
        return error_set(error, ERR_DENIED, "another Brickyard has saved into it, so it is left as it is");
    file->saved = latest;
    return ERR_NONE;
}

// The database is open only for the length of a save, so the player may move or copy the file in between.
static Err save_changes(WorldFile *file, Request *request, Error *error)
{
    Database *database = database_open_to_write(file->path);
    Err result = request->starts_over ? check_may_change(database, &file->saved, error)
                                      : check_is_as_we_left_it(file, database, error);
    result = result ? result : write_revision(file, database, request, error);
    database_close(database);
    return result;
}

static Err save(WorldFile *file, Request *request, Error *error)
{
    Err result;
    if (!file_exists(file->path))
        result = save_whole(file, request, error);
    else if (file->store)
        result = save_changes(file, request, error);
    else
        result = error_set(error, ERR_DENIED, "a file of that name has appeared, so it is left as it is");
    if (result)
        return name_the_file(file->path, result, error);
    store_commit(file->store);
    file->saved = file->attempted;
    return ERR_NONE;
}

Err world_file_save_at(WorldFile *file, const World *world, const char *description, int64_t now, Jobs *jobs,
                       SaveStats *stats, Error *error)
{
    Request request = {world, description, &(WriteOptions){.jobs = jobs}, now, false, {0}};
    TRY(save(file, &request, error));
    if (stats)
        *stats = request.stats;
    return ERR_NONE;
}

Err world_file_save(WorldFile *file, const World *world, const char *description, Jobs *jobs,
                    SaveStats *stats, Error *error)
{
    return world_file_save_at(file, world, description, clock_unix_seconds(), jobs, stats, error);
}

Err world_file_start_over(const char *path, const World *world, const char *description, Jobs *jobs,
                          WorldFile **out, Error *error)
{
    WorldFile *file = world_file_create(path);
    file->store = store_create(world);
    Request request = {world, description, &(WriteOptions){.jobs = jobs}, clock_unix_seconds(), true, {0}};
    const Err result = save(file, &request, error);
    if (result)
        world_file_close(file);
    else
        *out = file;
    return result;
}

Err world_file_thin(WorldFile *file, Retention retention, int64_t now, uint32_t *dropped, Error *error)
{
    enum { HOUR = 3600, DAY = 24 * HOUR };
    // In whole hours, so that the tables are swept once an hour however often there is a save.
    const int64_t all_since = (now / HOUR - retention.all_hours) * HOUR;
    const Thinning thinning = {AUTOSAVE_DESCRIPTION, all_since,
                               all_since - (int64_t)retention.daily_days * DAY};
    Database *database = database_open_to_write(file->path);
    Err result = check_is_as_we_left_it(file, database, error);
    result = result ? result : brdb_thin(database, &thinning, dropped, error);
    database_close(database);
    return name_the_file(file->path, result, error);
}

Err world_file_prune(const char *path, int64_t kept, uint32_t *dropped, Error *error)
{
    TRY(name_the_file(path, database_check_file(path, error), error));
    Database *database = database_open_to_write(path);
    Err result = check_may_change(database, &(Stamp){0}, error);
    result = result ? result : brdb_prune(database, kept > 1 ? kept : 1, dropped, error);
    database_close(database);
    return name_the_file(path, result, error);
}

static Err peek_in(Tree *tree, const char *tree_path, Buffer *out, Error *error)
{
    const TreeFile *found = tree_find(tree, tree_path);
    if (!found)
        return error_set(error, ERR_MISSING, "%s is missing from it", tree_path);
    Packed content;
    const Err result = tree_read(tree, found, &content, error);
    if (!result)
        write_bytes(out, content.data.items, content.data.count);
    packed_free(&content);
    return result;
}

Err world_file_peek(const char *path, const char *tree_path, Buffer *out, Error *error)
{
    TRY(name_the_file(path, database_check_file(path, error), error));
    Database *database = database_open_to_read(path);
    Tree tree;
    Err result = brdb_open(database, 0, &tree, error);
    result = result ? result : peek_in(&tree, tree_path, out, error);
    tree_close(&tree);
    database_close(database);
    return name_the_file(path, result, error);
}

Err world_file_replace(const World *world, const char *path, const WriteOptions *options, Error *error)
{
    WorldFile *file = world_file_create(path);
    const Err result =
        save_whole(file, &(Request){world, "Manual Save", options, clock_unix_seconds(), false, {0}}, error);
    world_file_close(file);
    return result;
}

static Err list_revisions(const char *path, RevisionList *out, Error *error)
{
    TRY(database_check_file(path, error));
    Database *database = database_open_to_read(path);
    Tree meter = tree_begin(database_bytes(database));
    Err result = ERR_NONE;
    sqlite3_stmt *row = database_run(
        database, "SELECT revision_id, created_at, description FROM revisions ORDER BY revision_id", NULL);
    for (; row && !result; row = database_next(database, row)) {
        const Bytes text = sql_column_bytes(row, 2);
        array_push(out, (Revision){sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1),
                                   text_from_bytes(text.data, text.size)});
        result = tree_spend(&meter, sizeof(Revision) + text.size, error);
    }
    result = result ? result : database_check(database, error);
    database_close(database);
    return result;
}

Err world_file_revisions(const char *path, RevisionList *out, Error *error)
{
    *out = (RevisionList){0};
    const Err result = list_revisions(path, out, error);
    if (result)
        revision_list_free(out);
    return name_the_file(path, result, error);
}

void revision_list_free(RevisionList *revisions)
{
    for (size_t i = 0; i < revisions->count; i++)
        free(revisions->items[i].description);
    array_free(revisions);
}
