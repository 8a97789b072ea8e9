#include "base/text.h"
#include "formats/drops.h"
#include "formats/tree/loader.h"
#include "formats/tree/merges.h"
#include "formats/tree/meta.h"
#include "formats/tree/versions.h"
#include "platform/process.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    SCHEMA_GROWTH = 32, // bytes of memory for each of the file, roughly
    MOST_COLUMNS_NAMED = 8,
};

static Err find_schema(Loader *loader, Part part, const TreeFile *data, const Schema **out, Error *error)
{
    const TreeFile *file = tree_schema_of(loader->tree, part_schema_path(part), data);
    if (!file)
        return error_set(error, ERR_CORRUPT, "its schema, %s, is missing", part_schema_path(part));
    const uint32_t row = map_get(&loader->schema_rows, (uint64_t)file->blob);
    if (row != MAP_NONE) {
        *out = loader->schemas.items[row];
        return ERR_NONE;
    }
    Schema *schema = NEW(Schema);
    map_put(&loader->schema_rows, (uint64_t)file->blob, (uint32_t)loader->schemas.count);
    array_push(&loader->schemas, schema);
    *out = schema;
    Packed content;
    Err result = tree_read(loader->tree, file, &content, error);
    result = result ? result : schema_read(buffer_bytes(&content.data), schema, error);
    result = result ? result : tree_spend(loader->tree, SCHEMA_GROWTH * content.data.count, error);
    if (result)
        error_prefix(error, "%s", part_schema_path(part));
    packed_free(&content);
    return result;
}

static Err name_the_file(const MpsFile *file, Err result, Error *error)
{
    if (result)
        error_prefix(error, "%s", file->path.text);
    return result;
}

Err mps_file_fetch(MpsFile *file, Loader *loader, Part part, const char *path, const char *side_path,
                   Error *error)
{
    *file = (MpsFile){.part = part};
    snprintf(file->path.text, sizeof file->path.text, "%s", path);
    const TreeFile *data = tree_find(loader->tree, path);
    const TreeFile *side = side_path ? tree_find(loader->tree, side_path) : NULL;
    if (!data)
        return error_set(error, ERR_CORRUPT, "%s is missing from it", path);
    Err result = find_schema(loader, part, data, &file->schema, error);
    result = result ? result : tree_fetch(loader->tree, data, &file->content, error);
    if (!result && side)
        result = tree_fetch(loader->tree, side, &file->side_content, error);
    return name_the_file(file, result, error);
}

static Err unpack_and_split(MpsFile *file, Error *error)
{
    TRY(packed_unpack(&file->content, error));
    TRY(record_open(&file->record, file->schema, part_root_struct(file->part),
                    buffer_bytes(&file->content.data), error));
    if (file->part != PART_COMPONENTS && file->part != PART_ENTITIES)
        TRY(record_expect_end(&file->record, error));
    if (!file->side_content.size)
        return ERR_NONE;
    TRY(packed_unpack(&file->side_content, error));
    return side_open(&file->side, buffer_bytes(&file->side_content.data), &file->content, &file->side_is_void,
                     error);
}

Err mps_file_open(MpsFile *file, Error *error)
{
    return name_the_file(file, unpack_and_split(file, error), error);
}

void mps_file_note_losses(const MpsFile *file, Loader *loader)
{
    const Record *record = &file->record;
    loader->void_side_files += file->side_is_void;
    for (size_t i = 0; i < record->root->members.count; i++)
        if (record_is_unread(record, i) && names_count(&loader->unread_columns) <= MOST_COLUMNS_NAMED)
            names_add(&loader->unread_columns, names_at(&record->root->member_names, i));
}

void mps_file_close(MpsFile *file)
{
    record_close(&file->record);
    side_close(&file->side);
    packed_free(&file->content);
    packed_free(&file->side_content);
}

Err loader_visit(Loader *loader, Part part, const char *path, const char *side_path, ChunkKey chunk,
                 MpsVisitor *read, Error *error)
{
    MpsFile file;
    Err result = mps_file_fetch(&file, loader, part, path, side_path, error);
    result = result ? result : mps_file_open(&file, error);
    result = result ? result : name_the_file(&file, read(loader, &file, chunk, error), error);
    if (!result)
        mps_file_note_losses(&file, loader);
    mps_file_close(&file);
    return result;
}

static Err read_blob(Loader *loader, const char *path, Blob **out, Error *error)
{
    const TreeFile *file = tree_find(loader->tree, path);
    if (!file)
        return ERR_NONE;
    Packed content;
    const Err result = tree_read(loader->tree, file, &content, error);
    if (result)
        error_prefix(error, "%s", path);
    else
        *out = blob_retain(blob_pool_share(&loader->pool, buffer_bytes(&content.data)));
    packed_free(&content);
    return result;
}

static Err load_about(Loader *loader, Error *error)
{
    About *about = builder_about(loader->builder);
    for (size_t i = 0; i < loader->tree->files.count; i++) {
        const char *path = names_at(&loader->tree->paths, i);
        Blob *content = NULL;
        if (path_is_generated(path) || tree_has_lost(loader->tree, path))
            continue;
        TRY(read_blob(loader, path, &content, error));
        array_push(&about->files, (CarriedFile){text_copy(path), content});
    }
    TRY(read_blob(loader, part_schema_path(PART_COMPONENTS), &about->component_schema, error));
    TRY(read_blob(loader, part_schema_path(PART_ENTITIES), &about->entity_schema, error));
    return meta_read(about, loader->report, error);
}

static void report_losses(const Loader *loader)
{
    const struct {
        uint64_t count;
        const char *what;
    } losses[] = {
        {loader->lost_bricks, "bricks lost with their chunks"},
        {loader->doubtful_wires, "wires left out because one end is in a chunk of an earlier save"},
        {loader->loose_wires, "wires left out because a brick of theirs is missing"},
        {loader->repeated_components, "components left out because their brick has one of that type already"},
        {loader->unlisted_owners, "references to an owner who is not listed, which now mean the public"},
        {loader->void_side_files,
         "chunks whose Brickyard data is ignored because another program rewrote them"},
    };
    for (size_t i = 0; i < COUNT_OF(losses); i++)
        if (losses[i].count)
            load_report_warn(loader->report, "%s: %" PRIu64, losses[i].what, losses[i].count);

    for (size_t i = 0; i < names_count(&loader->unread_columns); i++) {
        char *drop = i < MOST_COLUMNS_NAMED
                         ? text_format("the unknown column %s", names_at(&loader->unread_columns, i))
                         : text_copy("further unknown columns");
        text_make_printable(drop);
        load_report_warn(loader->report, "left out: %s", drop);
        array_push(&loader->report->drops, drop);
    }
}

// Data may refer to any brick, so all of those come first.
static Err load_all(Loader *loader, Error *error)
{
    TRY(tree_check_versions(loader->tree, false, error));
    TRY(load_tables(loader, error));
    TRY(load_owners(loader, error));
    TRY(load_about(loader, error));
    TRY(load_bricks(loader, error));
    TRY(load_entities(loader, error));
    TRY(load_fittings(loader, error));
    report_losses(loader);
    return ERR_NONE;
}

static void loader_free(Loader *loader)
{
    for (size_t i = 0; i < loader->schemas.count; i++) {
        schema_free(loader->schemas.items[i]);
        free(loader->schemas.items[i]);
    }
    array_free(&loader->schemas);
    map_free(&loader->schema_rows);
    tables_free(&loader->tables);
    for (Table table = 0; table < TABLE_COUNT; table++)
        map_free(&loader->catalog_rows[table]);
    array_free(&loader->owners);
    array_free(&loader->chunks);
    map_free(&loader->chunk_rows);
    array_free(&loader->entity_chunks);
    blob_pool_free(&loader->pool);
    names_free(&loader->unread_columns);
}

Err tree_load(Tree *tree, const LoadOptions *options, World **out, LoadReport *report, Error *error)
{
    Loader loader = {
        .tree = tree, .options = options, .report = report, .builder = builder_create(options->jobs)};
    loader.catalog = builder_catalog(loader.builder);
    tree->memory_limit = options->memory_bytes ? options->memory_bytes : process_memory_limit();
    const Err result = load_all(&loader, error);
    loader_free(&loader);
    if (result) {
        builder_abandon(loader.builder);
        return result;
    }
    *out = builder_finish(loader.builder);
    merges_raise(*out);
    return ERR_NONE;
}

Err tree_load_tables(Tree *tree, Tables *out, Error *error)
{
    Loader loader = {.tree = tree, .builder = builder_create(NULL)};
    loader.catalog = builder_catalog(loader.builder);
    const Err result = load_tables(&loader, error);
    *out = loader.tables;
    loader.tables = (Tables){0};
    loader_free(&loader);
    builder_abandon(loader.builder);
    return result;
}
