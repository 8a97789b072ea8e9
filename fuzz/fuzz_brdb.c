// The .brdb container. Most mutations change one value through SQLite, so the file stays a database and the
// change reaches our code; the rest scratch its pages.
#include "base/hash.h"
#include "base/text.h"
#include "fuzz/support.h"

#include <sqlite3.h>
#include <string.h>

static const char *const columns[][2] = {
    {"blobs", "compression"},
    {"blobs", "size_uncompressed"},
    {"blobs", "size_compressed"},
    {"blobs", "delta_base_id"},
    {"blobs", "hash"},
    {"blobs", "content"},
    {"revisions", "revision_id"},
    {"revisions", "created_at"},
    {"revisions", "description"},
    {"folders", "folder_id"},
    {"folders", "parent_id"},
    {"folders", "name"},
    {"folders", "created_at"},
    {"folders", "deleted_at"},
    {"files", "parent_id"},
    {"files", "name"},
    {"files", "content_id"},
    {"files", "created_at"},
    {"files", "deleted_at"},
};

// Each # stands for the column.
static const char *const values[] = {
    "NULL",
    "0",
    "1",
    "-1",
    "# + 1",
    "# - 1",
    "rowid",
    "rowid + 1",
    "1073741824",
    "9223372036854775807",
    "-9223372036854775808",
    "1e300",
    "''",
    "'..'",
    "'a/b'",
    "# || x'00ff'",
    "substr(#, 1, length(#) / 2)",
    "zeroblob(32)",
};

static size_t pick(Random *random, size_t count)
{
    return random_next(random) % count;
}

// The caller frees it.
static char *make_update(Random *random)
{
    const char *const *column = columns[pick(random, COUNT_OF(columns))];
    Buffer value = {0};
    for (const char *at = values[pick(random, COUNT_OF(values))]; *at; at++)
        write_bytes(&value, *at == '#' ? column[1] : at, *at == '#' ? strlen(column[1]) : 1);
    write_u8(&value, 0);
    char *sql = text_format("UPDATE %s SET %s = %s WHERE rowid = 1 + %zu %% (SELECT count(*) FROM %s)",
                            column[0], column[1], (const char *)value.items, pick(random, 1000), column[0]);
    array_free(&value);
    return sql;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    Random random = {seed};
    if (pick(&random, 4) == 0)
        return LLVMFuzzerMutate(data, size, room);
    sqlite3 *database;
    char *sql = make_update(&random);
    sqlite3_int64 new_size = 0;
    // SQLite works in `data` itself.
    const bool changed =
        sqlite3_open(":memory:", &database) == SQLITE_OK &&
        sqlite3_deserialize(database, "main", data, (int64_t)size, (int64_t)room, 0) == SQLITE_OK &&
        sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK &&
        sqlite3_serialize(database, "main", &new_size, SQLITE_SERIALIZE_NOCOPY);
    sqlite3_close(database);
    free(sql);
    return changed ? (size_t)new_size : LLVMFuzzerMutate(data, size, room);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_open_save((Bytes){data, size});
    return 0;
}
