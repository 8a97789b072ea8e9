#include "formats/save.h"

#include "base/text.h"
#include "formats/blif.h"
#include "formats/brs.h"
#include "formats/glb.h"
#include "formats/schematic.h"
#include "formats/tree/brdb.h"
#include "formats/tree/brz.h"
#include "formats/tree/load.h"
#include "formats/tree/salvage.h"
#include "formats/tree/store.h"
#include "formats/world_file.h"
#include "platform/file.h"
#include "world/homes.h"

#include <jansson.h>
#include <string.h>

static void *allocate_for_json(size_t size)
{
    return mem_resize(NULL, size, 1);
}

// Where an allocation fails, Jansson drops a letter or a key and goes on. So, like ours, its own never fail.
__attribute__((constructor)) static void give_json_our_allocator(void)
{
    json_set_alloc_funcs(allocate_for_json, free);
}

enum { MAGIC_BYTES = 4096 }; // a netlist may begin with blank lines

// Below the table, `options` and `report` are never NULL, and errors do not name the file.
typedef Err LoadBytes(Bytes bytes, const LoadOptions *options, World **out, LoadReport *report, Error *error);
typedef Err LoadPath(const char *path, const LoadOptions *options, World **out, LoadReport *report,
                     Error *error);
typedef Err WriteStream(const World *world, const WriteOptions *options, FILE *out, Error *error);
typedef Err WritePath(const World *world, const char *path, const WriteOptions *options, Error *error);

static Err load_brz(Bytes bytes, const LoadOptions *options, World **out, LoadReport *report, Error *error)
{
    Tree tree;
    Err result = (options->salvages ? brz_open_what_is_left : brz_open)(bytes, &tree, error);
    result =
        result ? result : (options->salvages ? tree_salvage : tree_load)(&tree, options, out, report, error);
    report->format_version = BRZ_VERSION;
    tree_close(&tree);
    return result;
}

// Reading uses none of the indexes, but saving does.
static void check_structure(Database *database, LoadReport *report)
{
    sqlite3_stmt *row = database_run(database, "PRAGMA integrity_check(1)", NULL);
    if (!row || !bytes_equal(sql_column_bytes(row, 0), (Bytes){(const uint8_t *)"ok", 2}))
        array_push(&report->damage, (Damage){text_copy("the database"), text_copy("SQLite's own check fails"),
                                             REMEDY_REBUILT, 0});
}

// Closes the database.
static Err load_database(Database *database, const LoadOptions *options, World **out, LoadReport *report,
                         Error *error)
{
    Tree tree;
    Stamp stamp;
    report->format_version = -1;
    // Saving only the changes to an earlier revision would mix it with the latest.
    report->is_ours =
        brdb_find_our_stamp(database, &stamp) && (!options->revision || options->revision == stamp.revision);
    Err result = options->salvages ? brdb_open_with_past(database, &tree, error)
                                   : brdb_open(database, options->revision, &tree, error);
    result =
        result ? result : (options->salvages ? tree_salvage : tree_load)(&tree, options, out, report, error);
    if (!result && options->salvages && !report->damage.count)
        check_structure(database, report);
    tree_close(&tree);
    database_close(database);
    return result;
}

static Err load_brdb_bytes(Bytes bytes, const LoadOptions *options, World **out, LoadReport *report,
                           Error *error)
{
    return load_database(database_open_bytes(bytes), options, out, report, error);
}

static Err load_brdb_path(const char *path, const LoadOptions *options, World **out, LoadReport *report,
                          Error *error)
{
    return load_database(database_open_to_read(path), options, out, report, error);
}

static Err write_brs(const World *world, const WriteOptions *options, FILE *out, Error *error)
{
    Buffer bytes = {0};
    const Err result = brs_write(world, options, &bytes, error);
    if (!result)
        fwrite(bytes.items, 1, bytes.count, out);
    array_free(&bytes);
    return result;
}

static Err write_brz(const World *world, const WriteOptions *options, FILE *out, Error *error)
{
    Store *store = store_create(world);
    BrzWriter *writer = brz_writer_create();
    uint32_t chunks;
    const Err result = store_write(store, world, brz_writer_sink(writer), options, &chunks, error);
    if (!result)
        brz_writer_write(writer, out);
    brz_writer_destroy(writer);
    store_destroy(store);
    return result;
}

typedef struct {
    const char *name;
    const char *magic;     // NULL: it has none
    LoadBytes *load_bytes; // a file is read whole for this, unless there is the next
    LoadPath *load_path;
    WriteStream *write_stream; // one of these two, unless it is only read
    WritePath *write_path;
} FormatRow;

static const FormatRow formats[FORMAT_COUNT] = {
    [FORMAT_BRS] = {"brs", BRS_MAGIC, brs_read, NULL, write_brs, NULL},
    [FORMAT_BRZ] = {"brz", BRZ_MAGIC, load_brz, NULL, write_brz, NULL},
    [FORMAT_BRDB] = {"brdb", DATABASE_MAGIC, load_brdb_bytes, load_brdb_path, NULL, world_file_replace},
    [FORMAT_GLB] = {"glb", NULL, NULL, NULL, glb_write, NULL},
    [FORMAT_BLIF] = {"blif", NULL, blif_read, NULL, NULL, NULL},
    [FORMAT_JSON] = {"json", NULL, schematic_read, NULL, schematic_write, NULL},
};

const char *format_name(Format format)
{
    return formats[format].name;
}

bool format_of_path(const char *path, Format *out)
{
    const char *dot = strrchr(path, '.');
    for (Format format = 0; dot && format < FORMAT_COUNT; format++) {
        if (format != FORMAT_BLIF && strlen(dot + 1) == strlen(formats[format].name) &&
            text_ends_with_any_case(dot, formats[format].name)) {
            *out = format;
            return true;
        }
    }
    return false;
}

static bool is_likely_text(Format format, Bytes start)
{
    return (format == FORMAT_BLIF && blif_is_likely(start)) ||
           (format == FORMAT_JSON && schematic_is_likely(start));
}

static Err tell_format(Bytes start, const LoadOptions *options, Format *out, Error *error)
{
    for (*out = 0; *out < FORMAT_COUNT; ++*out) {
        const char *magic = formats[*out].magic;
        if (magic ? start.size < strlen(magic) || memcmp(start.data, magic, strlen(magic)) != 0
                  : !is_likely_text(*out,
                                    (Bytes){start.data, start.size < MAGIC_BYTES ? start.size : MAGIC_BYTES}))
            continue;
        if (options->revision && *out != FORMAT_BRDB)
            return error_set(error, ERR_INVALID, "it is a .%s, and only a .brdb has revisions",
                             formats[*out].name);
        return ERR_NONE;
    }
    return error_set(error, ERR_UNSUPPORTED,
                     start.size
                         ? "it is not a save: not a .brs, .brz or .brdb, nor a schematic or a BLIF netlist"
                         : "it is empty");
}

// `bytes` is the whole file if `path` is NULL, and otherwise its start.
static Err load_as_told(const char *path, Bytes bytes, const LoadOptions *options, World **out,
                        LoadReport *report, Error *error)
{
    TRY(tell_format(bytes, options, &report->format, error));
    const FormatRow *format = &formats[report->format];
    if (!path)
        return format->load_bytes(bytes, options, out, report, error);
    if (format->load_path)
        return format->load_path(path, options, out, report, error);
    Buffer whole = {0};
    Err result = file_read(path, LIMIT_ARCHIVE_BYTES, &whole, error);
    result = result ? result : format->load_bytes(buffer_bytes(&whole), options, out, report, error);
    array_free(&whole);
    return result;
}

static Err load(const char *path, Bytes bytes, const LoadOptions *options, World **out, LoadReport *report,
                Error *error)
{
    LoadReport made = {0};
    const Err result = load_as_told(path, bytes, options ? options : &(LoadOptions){0}, out, &made, error);
    if (!result)
        world_load_homes(*out);
    const bool is_damaged = (result == ERR_CORRUPT || result == ERR_TRUNCATED) && formats[made.format].magic;
    if (is_damaged && path && error && !(options && options->salvages)) {
        const Error cause = *error;
        error_record(error, result, "%s; try 'brickyard repair'", cause.message);
    }
    if (result || !report)
        load_report_free(&made);
    if (report)
        *report = made;
    return result;
}

Err world_load_bytes(Bytes bytes, const LoadOptions *options, World **out, LoadReport *report, Error *error)
{
    return load(NULL, bytes, options, out, report, error);
}

Err format_of_file(const char *path, Format *out, Error *error)
{
    Buffer start = {0};
    Err result = file_read_start(path, MAGIC_BYTES, &start, error);
    result = result ? result : tell_format(buffer_bytes(&start), &(LoadOptions){0}, out, error);
    array_free(&start);
    if (result)
        error_prefix(error, "%s", path);
    return result;
}

Err world_load(const char *path, const LoadOptions *options, World **out, LoadReport *report, Error *error)
{
    Buffer start = {0};
    if (report)
        *report = (LoadReport){0};
    Err result = file_read_start(path, MAGIC_BYTES, &start, error);
    result = result ? result : load(path, buffer_bytes(&start), options, out, report, error);
    array_free(&start);
    if (result)
        error_prefix(error, "%s", path);
    return result;
}

static Err write_file(const World *world, const char *path, const FormatRow *format,
                      const WriteOptions *options, Error *error)
{
    if (format->write_path)
        return format->write_path(world, path, options, error);
    NewFile file;
    TRY(new_file_begin(path, &file, error));
    const Err result = format->write_stream(world, options, file.stream, error);
    if (!result)
        return new_file_commit(&file, error);
    new_file_abandon(&file);
    return result;
}

Err world_write(const World *world, const char *path, Format format, const WriteOptions *options,
                Error *error)
{
    const Err result =
        write_file(world, path, &formats[format], options ? options : &(WriteOptions){0}, error);
    if (result)
        error_prefix(error, "%s", path);
    return result;
}

Err world_write_brz(const World *world, const WriteOptions *options, Buffer *out, Error *error)
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    if (!stream)
        return error_set(error, ERR_LIMIT, "there is too little memory");
    Err result = write_brz(world, options ? options : &(WriteOptions){0}, stream, error);
    const bool has_failed = ferror(stream);
    if ((fclose(stream) != 0 || has_failed) && !result)
        result = error_set(error, ERR_LIMIT, "there is too little memory");
    if (result)
        free(bytes);
    else
        *out = (Buffer){(uint8_t *)bytes, size, size};
    return result;
}

void load_report_free(LoadReport *report)
{
    for (size_t i = 0; i < report->damage.count; i++) {
        free(report->damage.items[i].path);
        free(report->damage.items[i].cause);
    }
    array_free(&report->damage);
    for (size_t i = 0; i < report->warnings.count; i++)
        free(report->warnings.items[i]);
    array_free(&report->warnings);
    array_free(&report->spellings);
    drop_list_free(&report->drops);
}

void drop_list_free(DropList *drops)
{
    for (size_t i = 0; i < drops->count; i++)
        free(drops->items[i]);
    array_free(drops);
}
