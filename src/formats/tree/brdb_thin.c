// Drops old revisions of a .brdb. A row of `files` belongs to the revisions from its creation to its
// deletion.
#include "formats/tree/brdb.h"

static const char drop_revisions[] =
    "DELETE FROM revisions WHERE description = ?1 AND created_at < ?2"
    " AND revision_id < (SELECT max(revision_id) FROM revisions)"
    " AND (created_at < ?3 OR revision_id NOT IN"
    "      (SELECT max(revision_id) FROM revisions WHERE description = ?1 GROUP BY created_at / 86400))"
    " RETURNING 1";

// Old schemas stay, because a file is read by the one that was there when it was written.
static const char drop_files[] =
    "PRAGMA temp_store = MEMORY;"
    "CREATE TEMP TABLE kept (time INTEGER PRIMARY KEY);"
    "INSERT OR IGNORE INTO kept SELECT created_at FROM revisions;"
    "DELETE FROM files WHERE deleted_at IS NOT NULL AND name NOT LIKE '%.schema' AND NOT EXISTS"
    " (SELECT 1 FROM kept WHERE time >= files.created_at AND time < files.deleted_at);"
    "DELETE FROM blobs WHERE blob_id NOT IN (SELECT content_id FROM files WHERE content_id IS NOT NULL)";

static const char drop_empty_folders[] =
    "DELETE FROM folders WHERE deleted_at IS NOT NULL"
    " AND NOT EXISTS (SELECT 1 FROM files WHERE parent_id = folders.folder_id)"
    " AND NOT EXISTS (SELECT 1 FROM folders AS child WHERE child.parent_id = folders.folder_id) RETURNING 1";

// Earlier revisions are what a repair draws on.
static Err check_latest(Database *database, Error *error)
{
    Tree tree;
    Err result = brdb_open(database, 0, &tree, error);
    for (size_t i = 0; !result && i < tree.files.count; i++) {
        Packed content;
        Error cause;
        if ((result = tree_peek(&tree, &tree.files.items[i], &content, &cause))) {
            error_record(error, result,
                         "no revision is dropped while the latest is damaged: %s: %s; try 'brickyard repair'",
                         names_at(&tree.paths, i), cause.message);
        }
        packed_free(&content);
    }
    tree_close(&tree);
    return result;
}

// `row` is the first of those that name a revision which has been deleted.
static Err sweep(Database *database, sqlite3_stmt *row, uint32_t *dropped, Error *error)
{
    for (*dropped = 0; row; row = database_next(database, row))
        ++*dropped;
    if (*dropped) {
        TRY(check_latest(database, error));
        database_execute(database, drop_files);
        while (database_run(database, drop_empty_folders, NULL)) // one level at a time
            continue;
        database_execute(database, "COMMIT");
    }
    return database_check(database, error);
}

Err brdb_thin(Database *database, const Thinning *thinning, uint32_t *dropped, Error *error)
{
    return sweep(database,
                 database_query(database, drop_revisions, sql_text(thinning->description),
                                sql_integer(thinning->all_since), sql_integer(thinning->daily_since)),
                 dropped, error);
}

Err brdb_prune(Database *database, int64_t kept, uint32_t *dropped, Error *error)
{
    TRY(sweep(database,
              database_query(database,
                             "DELETE FROM revisions WHERE revision_id NOT IN (SELECT revision_id FROM "
                             "revisions ORDER BY revision_id DESC LIMIT ?) RETURNING 1",
                             sql_integer(kept)),
              dropped, error));
    if (*dropped) // if there is no room for this, later saves reuse the space
        database_execute(database, "VACUUM");
    return ERR_NONE;
}
