// The numbered migrations. One that has been released is never changed: add another.
#include "gallery/database.h"

typedef struct {
    int number;
    const char *sql;
    const char *for_postgres; // NULL: the same
} Step;

#define TERMS \
    "CREATE TABLE terms (item BIGINT NOT NULL, term TEXT NOT NULL, hot BIGINT NOT NULL, top BIGINT NOT " \
    "NULL, PRIMARY KEY (item, term))"
#define FILES(type) \
    "CREATE TABLE files (sha256 TEXT NOT NULL, part BIGINT NOT NULL, content " type \
    " NOT NULL, PRIMARY KEY (sha256, part))"

// clang-format off
static const Step steps[] = {
    {1, .sql = "CREATE TABLE counters (name TEXT PRIMARY KEY, latest BIGINT NOT NULL)"},
    {1, .sql = "CREATE TABLE items (id BIGINT PRIMARY KEY, kind TEXT NOT NULL, title TEXT NOT NULL, description TEXT NOT NULL, "
               "tags TEXT NOT NULL, author TEXT NOT NULL, author_key TEXT NOT NULL, created_at BIGINT NOT NULL, "
               "latest_version BIGINT NOT NULL DEFAULT 0, score BIGINT NOT NULL DEFAULT 0, downloads BIGINT NOT NULL DEFAULT 0, "
               "comments BIGINT NOT NULL DEFAULT 0, hidden BIGINT NOT NULL DEFAULT 0)"},
    {1, .sql = "CREATE INDEX items_by_author ON items (author_key)"},
    {1, .sql = "CREATE TABLE versions (item BIGINT NOT NULL, version BIGINT NOT NULL, sha256 TEXT NOT NULL, bytes BIGINT NOT NULL, "
               "format TEXT NOT NULL, thumbnail TEXT NOT NULL, bricks BIGINT NOT NULL, entities BIGINT NOT NULL, "
               "scripts BIGINT NOT NULL, updated_at BIGINT NOT NULL, PRIMARY KEY (item, version))"},
    {1, .sql = "CREATE INDEX versions_by_file ON versions (sha256)"},
    {1, .sql = "CREATE INDEX versions_by_thumbnail ON versions (thumbnail)"},
    {1, FILES("BLOB"), FILES("BYTEA")},
    {1, TERMS " WITHOUT ROWID", TERMS},
    {1, .sql = "CREATE INDEX terms_by_age ON terms (term, item)"},
    {1, .sql = "CREATE INDEX terms_by_hot ON terms (term, hot, item)"},
    {1, .sql = "CREATE INDEX terms_by_top ON terms (term, top, item)"},
    {1, .sql = "CREATE TABLE vocabulary (term TEXT PRIMARY KEY, items BIGINT NOT NULL)"},
    {1, .sql = "CREATE INDEX popular_tags ON vocabulary (items) WHERE substr(term, 1, 1) = '#'"},
    {1, .sql = "CREATE TABLE votes (item BIGINT NOT NULL, voter TEXT NOT NULL, vote BIGINT NOT NULL, PRIMARY KEY (item, voter))"},
    {1, .sql = "CREATE TABLE comments (id BIGINT PRIMARY KEY, item BIGINT NOT NULL, author TEXT NOT NULL, author_key TEXT NOT NULL, "
               "text TEXT NOT NULL, created_at BIGINT NOT NULL)"},
    {1, .sql = "CREATE INDEX comments_by_item ON comments (item, id)"},
    {1, .sql = "CREATE TABLE reports (id BIGINT PRIMARY KEY, item BIGINT NOT NULL, comment BIGINT NOT NULL, reporter TEXT NOT NULL, "
               "reason TEXT NOT NULL, created_at BIGINT NOT NULL, UNIQUE (item, comment, reporter))"},
    {1, .sql = "CREATE TABLE bans (signer TEXT PRIMARY KEY, reason TEXT NOT NULL)"},
    {1, .sql = "CREATE TABLE writes (signer TEXT NOT NULL, nonce TEXT NOT NULL, address TEXT NOT NULL, made_at BIGINT NOT NULL, "
               "PRIMARY KEY (signer, nonce))"},
    {1, .sql = "CREATE INDEX writes_by_address ON writes (address, made_at)"},
    {1, .sql = "CREATE INDEX writes_by_time ON writes (made_at)"},

    {2, .sql = "CREATE TABLE servers (signer TEXT PRIMARY KEY, address TEXT NOT NULL, port BIGINT NOT NULL, name TEXT NOT NULL, "
               "mode TEXT NOT NULL, players BIGINT NOT NULL, max_players BIGINT NOT NULL, password BIGINT NOT NULL, "
               "protocol BIGINT NOT NULL, expires_at BIGINT NOT NULL)"},
};
// clang-format on

Err schema_migrate(Db *db, bool is_postgres, Error *error)
{
    const int latest = steps[COUNT_OF(steps) - 1].number;
    db_run(db, "CREATE TABLE IF NOT EXISTS migrations (number BIGINT PRIMARY KEY)", json_array());
    const json_int_t done = row_number(
        json_array_get(db_run(db, "SELECT max(number) AS number FROM migrations", json_array()), 0),
        "number");
    if (done > latest)
        return error_set(
            error, ERR_UNSUPPORTED,
            "a newer version of Brickyard wrote the database: it has migration %lld, and this one knows %d",
            done, latest);
    for (const Step *step = steps; step < steps + COUNT_OF(steps); step++) {
        if (step->number <= done)
            continue;
        db_run(db, is_postgres && step->for_postgres ? step->for_postgres : step->sql, json_array());
        DB_ROWS(db, "INSERT INTO migrations VALUES ($1) ON CONFLICT DO NOTHING", "i", step->number);
    }
    return ERR_NONE;
}
