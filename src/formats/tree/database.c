#include "formats/tree/database.h"

#include "base/text.h"
#include "platform/file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    BUSY_MILLISECONDS = 5000,
    WAL_VERSION_OFFSET = 18, // two bytes of the header, which are 2 in write-ahead mode and else 1
    // Reading a sound file takes SQLite less than a step a byte.
    STEPS_PER_CHECK = 1000,
    STEPS_PER_BYTE = 8,
    FREE_STEPS = 1000000,
};

// The database itself is first.
static const char *const suffixes[] = {"", "-journal", "-wal", "-shm"};
static const char *const tables[] = {"blobs", "revisions", "folders", "files"};

static const char creation[] =
    "CREATE TABLE blobs (blob_id INTEGER PRIMARY KEY, compression INTEGER, size_uncompressed INTEGER,"
    " size_compressed INTEGER, delta_base_id INTEGER REFERENCES blobs(blob_id), hash BLOB, content BLOB);"
    "CREATE INDEX blobs_size_hash ON blobs(size_uncompressed, hash);"
    "CREATE TABLE revisions (revision_id INTEGER PRIMARY KEY, description TEXT, created_at INTEGER);"
    "CREATE TABLE folders (folder_id INTEGER PRIMARY KEY, parent_id INTEGER REFERENCES folders(folder_id),"
    " name TEXT, created_at INTEGER, deleted_at INTEGER);"
    "CREATE INDEX folders_parent_name_deleted ON folders(parent_id, name, deleted_at);"
    "CREATE TABLE files (file_id INTEGER PRIMARY KEY, parent_id INTEGER REFERENCES folders(folder_id),"
    " name TEXT, content_id INTEGER REFERENCES blobs(blob_id), created_at INTEGER, deleted_at INTEGER);"
    "CREATE INDEX files_parent_name_deleted ON files(parent_id, name, deleted_at);";

typedef struct {
    const char *sql;
    sqlite3_stmt *statement;
} Prepared;

struct Database {
    sqlite3 *handle;
    ARRAY(Prepared) prepared;
    uint64_t bytes, checks_left;
    char *copy_folder; // of a private copy, which goes when this closes
    int sqlite_code;
    Error fault;
};

// Returns whether all is still well.
static bool note(Database *database, int code)
{
    Error *fault = &database->fault;
    if (fault->code || code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
        return !fault->code;
    database->sqlite_code = code & 0xff;
    const char *cause = sqlite3_errmsg(database->handle);
    const int system_code = sqlite3_system_errno(database->handle);
    switch (database->sqlite_code) {
    case SQLITE_INTERRUPT:
        error_record(fault, ERR_LIMIT, "reading the database takes far more work than its size explains");
        break;
    case SQLITE_TOOBIG:
        error_record(fault, ERR_LIMIT, "a value in the database is too large");
        break;
    case SQLITE_NOMEM:
        error_record(fault, ERR_LIMIT, "there is not enough memory for the database");
        break;
    case SQLITE_ERROR:
        error_record(fault, ERR_UNSUPPORTED, "it is a database, but not a save: %s", cause);
        break;
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        error_record(fault, ERR_CORRUPT, "the database is damaged or cut short: %s", cause);
        break;
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        error_record(fault, ERR_IO, "cannot use the database: %s",
                     system_code ? strerror(system_code) : cause);
        break;
    default:
        error_record(fault, ERR_IO, "cannot use the database: %s", cause);
    }
    return false;
}

void database_forgive_damage(Database *database)
{
    if (database->fault.code == ERR_CORRUPT)
        database->fault = (Error){0};
}

Err database_check(const Database *database, Error *error)
{
    return database->fault.code ? error_set(error, database->fault.code, "%s", database->fault.message)
                                : ERR_NONE;
}

uint64_t database_bytes(const Database *database)
{
    return database->bytes;
}

void database_execute(Database *database, const char *sql)
{
    for (size_t i = 0; i < database->prepared.count; i++) // One that is still at a row would keep its lock.
        sqlite3_reset(database->prepared.items[i].statement);
    if (!database->fault.code)
        note(database, sqlite3_exec(database->handle, sql, NULL, NULL, NULL));
}

Argument sql_integer(int64_t value)
{
    return (Argument){.type = SQLITE_INTEGER, .integer = value};
}

Argument sql_id(int64_t id)
{
    return (Argument){.type = id == INT64_MIN ? SQLITE_NULL : SQLITE_INTEGER, .integer = id};
}

Argument sql_text(const char *text)
{
    return (Argument){.type = SQLITE_TEXT, .data = text, .size = strlen(text)};
}

Argument sql_bytes(const void *data, size_t size)
{
    return (Argument){.type = SQLITE_BLOB, .data = size ? data : "", .size = size};
}

static int bind_argument(sqlite3_stmt *statement, int place, const Argument *argument)
{
    switch (argument->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, place, argument->integer);
    case SQLITE_TEXT:
        return sqlite3_bind_text64(statement, place, argument->data, argument->size, SQLITE_STATIC,
                                   SQLITE_UTF8);
    case SQLITE_BLOB:
        return sqlite3_bind_blob64(statement, place, argument->data, argument->size, SQLITE_STATIC);
    default:
        return sqlite3_bind_null(statement, place);
    }
}

static sqlite3_stmt *prepare(Database *database, const char *sql)
{
    for (size_t i = 0; i < database->prepared.count; i++)
        if (database->prepared.items[i].sql == sql)
            return database->prepared.items[i].statement;
    sqlite3_stmt *statement = NULL;
    if (note(database, sqlite3_prepare_v2(database->handle, sql, -1, &statement, NULL)))
        array_push(&database->prepared, (Prepared){sql, statement});
    return statement;
}

sqlite3_stmt *database_run(Database *database, const char *sql, const Argument *arguments)
{
    sqlite3_stmt *statement = database->fault.code ? NULL : prepare(database, sql);
    if (!statement)
        return NULL;
    sqlite3_reset(statement);
    for (int i = 0; arguments && i < sqlite3_bind_parameter_count(statement); i++)
        note(database, bind_argument(statement, i + 1, &arguments[i]));
    return database_next(database, statement);
}

sqlite3_stmt *database_next(Database *database, sqlite3_stmt *row)
{
    const int code = database->fault.code ? SQLITE_DONE : sqlite3_step(row);
    return note(database, code) && code == SQLITE_ROW ? row : NULL;
}

int64_t database_last_id(const Database *database)
{
    return database->handle ? sqlite3_last_insert_rowid(database->handle) : 0;
}

int64_t sql_column_id(sqlite3_stmt *row, int column)
{
    return sqlite3_column_type(row, column) == SQLITE_NULL ? INT64_MIN : sqlite3_column_int64(row, column);
}

Bytes sql_column_bytes(sqlite3_stmt *row, int column)
{
    // Asking for text first turns that of a UTF-16 database into UTF-8.
    const bool is_text = sqlite3_column_type(row, column) == SQLITE_TEXT;
    const void *data = is_text ? sqlite3_column_text(row, column) : sqlite3_column_blob(row, column);
    return data ? (Bytes){data, (size_t)sqlite3_column_bytes(row, column)} : (Bytes){(const uint8_t *)"", 0};
}

// The path becomes part of a URI, where '?', '#' and '%' have meanings.
static Database *connect_to(const char *path, const char *query, int flags)
{
    Database *database = NEW(Database);
    Buffer uri = {0};
    const char *scheme = *path == '/' ? "file://" : "file:./";
    write_bytes(&uri, scheme, strlen(scheme));
    for (; *path; path++) {
        char escaped[4];
        if (strchr("?#%", *path))
            write_bytes(&uri, escaped, (size_t)snprintf(escaped, sizeof escaped, "%%%02X", (uint8_t)*path));
        else
            write_u8(&uri, (uint8_t)*path);
    }
    write_bytes(&uri, query, strlen(query) + 1);
    const int code =
        sqlite3_open_v2((const char *)uri.items, &database->handle, flags | SQLITE_OPEN_URI, NULL);
    array_free(&uri);
    if (!note(database, code))
        return database;
    // Nothing that the file defines may run.
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_drop_modules(database->handle, NULL);
    sqlite3_limit(database->handle, SQLITE_LIMIT_SQL_LENGTH, 1 << 16);
    sqlite3_busy_timeout(database->handle, BUSY_MILLISECONDS);
    return database;
}

static int is_overworked(void *context)
{
    Database *database = context;
    return !database->checks_left || !--database->checks_left;
}

// A generated column would run the file's own expression for every row.
static void check_tables(Database *database)
{
    for (size_t i = 0; i < COUNT_OF(tables) && !database->fault.code; i++) {
        char *sql = text_format("PRAGMA table_xinfo(%s)", tables[i]);
        sqlite3_stmt *columns = NULL;
        note(database, sqlite3_prepare_v2(database->handle, sql, -1, &columns, NULL));
        while (database_next(database, columns))
            if (sqlite3_column_int(columns, 6))
                error_record(&database->fault, ERR_UNSUPPORTED, "its table %s has a computed column",
                             tables[i]);
        sqlite3_finalize(columns);
        free(sql);
    }
}

// One transaction covers all reading, so a save that happens meanwhile is seen whole or not at all.
static Database *begin_reading(Database *database, uint64_t bytes)
{
    database->bytes = bytes;
    if (database->fault.code)
        return database;
    database->checks_left = (FREE_STEPS + STEPS_PER_BYTE * bytes) / STEPS_PER_CHECK;
    sqlite3_progress_handler(database->handle, STEPS_PER_CHECK, is_overworked, database);
    sqlite3_limit(database->handle, SQLITE_LIMIT_LENGTH,
                  bytes < INT32_MAX / 2 ? (int)bytes + 4096 : INT32_MAX);
    database_execute(database, "PRAGMA cell_size_check = ON; BEGIN; SELECT count(*) FROM sqlite_master");
    check_tables(database);
    return database;
}

void database_read_what_is_left(Database *database)
{
    if (database->fault.code != ERR_CORRUPT)
        return;
    database_forgive_damage(database);
    if (!sqlite3_get_autocommit(database->handle))
        database_execute(database, "ROLLBACK");
    // Only so does SQLite take a file that is shorter than its header says. It stays read-only.
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, NULL);
    begin_reading(database, database->bytes);
}

// Zero unless it is a regular file.
static uint64_t size_beside(const char *path, const char *suffix)
{
    char *name = text_format("%s%s", path, suffix);
    struct stat status;
    const bool is_file = stat(name, &status) == 0 && S_ISREG(status.st_mode);
    free(name);
    return is_file ? (uint64_t)status.st_size : 0;
}

static void remove_beside(const char *path, size_t first_suffix)
{
    for (size_t i = first_suffix; i < COUNT_OF(suffixes); i++) {
        char *name = text_format("%s%s", path, suffixes[i]);
        unlink(name);
        free(name);
    }
}

static bool copy_beside(const char *from, const char *to, const char *suffix)
{
    if (!size_beside(from, suffix))
        return true;
    char *from_name = text_format("%s%s", from, suffix), *to_name = text_format("%s%s", to, suffix);
    FILE *source = fopen(from_name, "rbe"), *copy = fopen(to_name, "wbe");
    bool is_good = source && copy;
    char block[1 << 14];
    for (size_t size; is_good && (size = fread(block, 1, sizeof block, source)) > 0;)
        is_good = fwrite(block, 1, size, copy) == size;
    is_good = is_good && !ferror(source) && fflush(copy) == 0;
    if (source)
        fclose(source);
    if (copy)
        fclose(copy);
    free(from_name);
    free(to_name);
    return is_good;
}

static char *copy_path(const char *folder)
{
    return text_format("%s/copy.brdb", folder);
}

static Database *open_copy(const char *path, uint64_t bytes)
{
    const char *temporary = getenv("TMPDIR");
    char *folder = text_format("%s/brickyard-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    bool is_copied = mkdtemp(folder) != NULL;
    char *copy = copy_path(folder);
    for (size_t i = 0; i + 1 < COUNT_OF(suffixes); i++)
        is_copied = is_copied && copy_beside(path, copy, suffixes[i]);
    Database *database = is_copied ? connect_to(copy, "", SQLITE_OPEN_READWRITE) : NEW(Database);
    if (!is_copied)
        error_record(&database->fault, ERR_IO, "cannot copy it to recover its journal: %s", strerror(errno));
    database->copy_folder = folder;
    free(copy);
    return begin_reading(database, bytes);
}

Err database_check_file(const char *path, Error *error)
{
    Buffer start = {0};
    Err result = file_read_start(path, sizeof DATABASE_MAGIC, &start, error);
    if (!result &&
        !bytes_equal(buffer_bytes(&start), (Bytes){(const uint8_t *)DATABASE_MAGIC, sizeof DATABASE_MAGIC}))
        result = error_set(error, ERR_UNSUPPORTED, "it is not a .brdb, and only those have revisions");
    array_free(&start);
    return result;
}

static bool is_in_wal_mode(const char *path)
{
    Buffer start = {0};
    const bool is_wal = !file_read_start(path, WAL_VERSION_OFFSET + 1, &start, NULL) &&
                        start.count > WAL_VERSION_OFFSET && start.items[WAL_VERSION_OFFSET] == 2;
    array_free(&start);
    return is_wal;
}

// SQLite keeps journals beside the real file, not beside a link to it.
static char *real_path_of(const char *path)
{
    char *real = realpath(path, NULL);
    return real ? real : text_copy(path);
}

Database *database_open_to_read(const char *given_path)
{
    char *path = real_path_of(given_path);
    const uint64_t journal = size_beside(path, "-journal"), log = size_beside(path, "-wal");
    const uint64_t bytes = size_beside(path, "") + journal + log;
    Database *database = NULL;
    // Even to read in write-ahead mode SQLite makes files beside the database, unless they are there.
    if (!log || size_beside(path, "-shm")) {
        const char *query = !log && !journal && is_in_wal_mode(path) ? "?immutable=1" : "";
        database = begin_reading(connect_to(path, query, SQLITE_OPEN_READONLY), bytes);
    }
    if (database && database->fault.code == ERR_IO && database->sqlite_code != SQLITE_BUSY &&
        (journal || log)) {
        database_close(database);
        database = NULL;
    }
    if (!database)
        database = open_copy(path, bytes);
    free(path);
    return database;
}

Database *database_open_bytes(Bytes bytes)
{
    Database *database = connect_to("", "", SQLITE_OPEN_READWRITE | SQLITE_OPEN_MEMORY);
    uint8_t *copy =
        database->fault.code || bytes.size <= WAL_VERSION_OFFSET + 1 ? NULL : sqlite3_malloc64(bytes.size);
    if (copy) {
        memcpy(copy, bytes.data, bytes.size);
        memset(copy + WAL_VERSION_OFFSET, 1, 2);
        note(database,
             sqlite3_deserialize(database->handle, "main", copy, (int64_t)bytes.size, (int64_t)bytes.size,
                                 SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_READONLY));
    } else {
        error_record(&database->fault, ERR_TRUNCATED, "the database is cut short");
    }
    return begin_reading(database, bytes.size);
}

Database *database_open_to_write(const char *path)
{
    Database *database = connect_to(path, "", SQLITE_OPEN_READWRITE);
    database->bytes = size_beside(path, "");
    if (!database->fault.code)
        sqlite3_limit(database->handle, SQLITE_LIMIT_LENGTH, INT32_MAX);
    database_execute(database, "PRAGMA synchronous = FULL; BEGIN IMMEDIATE");
    check_tables(database);
    return database;
}

Database *database_create(const char *path)
{
    Database *database = connect_to(path, "", SQLITE_OPEN_READWRITE);
    database_execute(database,
                     "PRAGMA page_size = 4096; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN");
    database_execute(database, creation);
    return database;
}

void database_close(Database *database)
{
    for (size_t i = 0; i < database->prepared.count; i++)
        sqlite3_finalize(database->prepared.items[i].statement);
    array_free(&database->prepared);
    sqlite3_close(database->handle);
    if (database->copy_folder) {
        char *copy = copy_path(database->copy_folder);
        remove_beside(copy, 0);
        rmdir(database->copy_folder);
        free(copy);
    }
    free(database->copy_folder);
    free(database);
}

void database_retire_journals(const char *path)
{
    if (!size_beside(path, "-journal") && !size_beside(path, "-wal"))
        return;
    // Opening it plays them into the old file, which thus stays whole until it is replaced.
    database_close(database_open_to_write(path));
    remove_beside(path, 1);
}
