// Reads GlobalData.mps and Owners.mps, and turns their rows into the catalog's.
#include "base/text.h"
#include "formats/tree/loader.h"

#include <string.h>

enum { NAME_OVERHEAD = 96 }; // bytes of memory, roughly

typedef char NameText[LIMIT_NAME_BYTES + 1];

static Err take_name(Loader *loader, Bytes text, NameText out, Error *error)
{
    if (text.size > LIMIT_NAME_BYTES)
        return error_set(error, ERR_LIMIT, "a name is longer than %d bytes", LIMIT_NAME_BYTES);
    if (text.size)
        memcpy(out, text.data, text.size);
    out[text.size] = 0;
    return tree_spend(loader->tree, NAME_OVERHEAD + text.size, error);
}

static Err next_name(Loader *loader, Column *column, NameText out, Error *error)
{
    Scalar name = {.text = {0}};
    column_next(column, &name);
    return take_name(loader, name.text, out, error);
}

static Err read_names(Loader *loader, Record *record, Table table, Error *error)
{
    Column column;
    column_open(&column, record, table_field(table), AS_TEXT, "");
    if (column.count > LIMIT_NAMES)
        return error_set(error, ERR_LIMIT, "%s has more than %d names", table_field(table), LIMIT_NAMES);
    for (uint32_t i = 0; i < column.count; i++) {
        NameText name;
        TRY(next_name(loader, &column, name, error));
        names_append(&loader->tables.names[table], name);
    }
    return ERR_NONE;
}

static Err read_assets(Loader *loader, Record *record, Error *error)
{
    Column column;
    column_open(&column, record, "ExternalAssetReferences", AS_TEXT, "PrimaryAssetType PrimaryAssetName");
    for (uint32_t i = 0; i < column.count; i++) {
        Scalar asset[2] = {0};
        NameText type, name;
        column_next(&column, asset);
        TRY(take_name(loader, asset[0].text, type, error));
        TRY(take_name(loader, asset[1].text, name, error));
        tables_append_asset(&loader->tables, type, name);
    }
    return ERR_NONE;
}

static Err keep_unknown_fields(Loader *loader, Record *record, Error *error)
{
    Schema ours = part_schema(PART_GLOBAL_DATA);
    const char *root = part_root_struct(PART_GLOBAL_DATA);
    const Names *known = &schema_type(&ours, schema_find(&ours, root))->member_names;
    const Links links = {.tables = &loader->tables};
    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct(root));
    Err result = ERR_NONE;
    for (size_t i = 0; i < record->root->members.count && !result; i++) {
        const char *field = names_at(&record->root->member_names, i);
        MpsReader in = mps_reader(record->schema, &links, record->fields[i], error);
        in.out = &writer;
        in.depth = writer.depth;
        record_ignore(record, field);
        if (names_find(known, field) == MAP_NONE)
            result = mps_read_member(&in, field, &record->root->members.items[i]);
    }
    if (!result && writer.open[0].count) {
        value_end(&writer);
        builder_about(loader->builder)->other_global_data = value_finish(&writer);
    }
    array_free(&writer.bytes);
    schema_free(&ours);
    return result;
}

static Err read_global_data(Loader *loader, MpsFile *file, ChunkKey chunk, Error *error)
{
    (void)chunk;
    Record *record = &file->record;
    for (Table table = 0; table < TABLE_COUNT; table++)
        TRY(read_names(loader, record, table, error));
    TRY(read_assets(loader, record, error));
    const Names *types = &loader->tables.names[TABLE_ENTITY_TYPES];
    Names *structs = &loader->tables.names[TABLE_ENTITY_STRUCTS];
    while (names_count(structs) < names_count(types)) {
        char *name = entity_struct_by_custom(names_at(types, names_count(structs)));
        names_append(structs, name);
        free(name);
    }
    const int64_t main_type = record_integer(record, "GlobalGridEntityTypeIndex", -1);
    if (main_type >= 0 && main_type < names_count(types))
        TRY(loader_resolve(loader, TABLE_ENTITY_TYPES, main_type,
                           &builder_about(loader->builder)->main_grid_type, error));
    TRY(record_check(record, error));
    return keep_unknown_fields(loader, record, error);
}

Err load_tables(Loader *loader, Error *error)
{
    if (!tree_find(loader->tree, PATH_GLOBAL_DATA))
        return error_set(error, ERR_CORRUPT, "it holds no world: " PATH_GLOBAL_DATA " is missing");
    return loader_visit(loader, PART_GLOBAL_DATA, PATH_GLOBAL_DATA, NULL, (ChunkKey){0}, read_global_data,
                        error);
}

static Err read_owners(Loader *loader, MpsFile *file, ChunkKey chunk, Error *error)
{
    (void)chunk;
    Column ids, names, display_names;
    column_open(&ids, &file->record, "UserIds", AS_INTEGER, "A B C D");
    column_open_beside(&names, &file->record, "UserNames", AS_TEXT, "", ids.count, true);
    column_open_beside(&display_names, &file->record, "DisplayNames", AS_TEXT, "", ids.count, true);
    static const char *const totals[] = {"EntityCounts", "BrickCounts", "ComponentCounts", "WireCounts"};
    for (size_t i = 0; i < COUNT_OF(totals); i++)
        record_ignore(&file->record, totals[i]);
    loader->report->owner_rows = ids.count;
    for (uint32_t i = 0; i < ids.count; i++) {
        Scalar words[4] = {0};
        NameText name, display_name;
        column_next(&ids, words);
        TRY(next_name(loader, &names, name, error));
        TRY(next_name(loader, &display_names, display_name, error));
        Uuid id;
        for (size_t word = 0; word < COUNT_OF(words); word++)
            id.words[word] = (uint32_t)words[word].integer;
        OwnerId owner;
        TRY(catalog_add_owner(loader->catalog, id, name, display_names.count ? display_name : name, &owner,
                              error));
        array_push(&loader->owners, owner);
    }
    return record_check(&file->record, error);
}

Err load_owners(Loader *loader, Error *error)
{
    if (tree_find(loader->tree, PATH_OWNERS))
        TRY(loader_visit(loader, PART_OWNERS, PATH_OWNERS, NULL, (ChunkKey){0}, read_owners, error));
    if (!loader->owners.count) // Some tools list nobody, and give every brick to row 0.
        array_push(&loader->owners, OWNER_PUBLIC);
    return ERR_NONE;
}

OwnerId loader_owner(Loader *loader, int64_t row)
{
    if ((uint64_t)row < loader->owners.count)
        return loader->owners.items[row];
    loader->unlisted_owners++;
    return OWNER_PUBLIC;
}

Err loader_text(const Loader *loader, Table table, int64_t row, const char **out, Error *error)
{
    if ((uint64_t)row >= names_count(&loader->tables.names[table]))
        return error_set(error, ERR_CORRUPT, "it names row %lld of %s, which has no such row", (long long)row,
                         table_field(table));
    *out = names_at(&loader->tables.names[table], (size_t)row);
    return ERR_NONE;
}

Err loader_resolve(Loader *loader, Table table, int64_t row, uint32_t *out, Error *error)
{
    *out = map_get(&loader->catalog_rows[table], (uint64_t)row);
    if (*out != MAP_NONE)
        return ERR_NONE;
    const char *text;
    TRY(loader_text(loader, table, row, &text, error));
    if (table == TABLE_MATERIALS) {
        MaterialId material;
        TRY(catalog_add_material(loader->catalog, text, &material, error));
        *out = material;
    } else if (table == TABLE_FIXED_ASSETS) {
        TRY(catalog_add_kind(loader->catalog, text, NULL, out, error));
    } else {
        TRY(catalog_add_name(loader->catalog, text, out, error));
    }
    map_put(&loader->catalog_rows[table], (uint64_t)row, *out);
    return ERR_NONE;
}
