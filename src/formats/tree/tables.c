#include "formats/tree/tables.h"

#include "base/text.h"

#include <string.h>

const char *table_field(Table table)
{
    static const char *const fields[TABLE_COUNT] = {
        "EntityTypeNames",    "EntityDataClassNames", "BasicBrickAssetNames",     "ProceduralBrickAssetNames",
        "MaterialAssetNames", "ComponentTypeNames",   "ComponentDataStructNames", "ComponentWirePortNames",
    };
    return fields[table];
}

char *entity_struct_by_custom(const char *type)
{
    if (strcmp(type, "Entity_DynamicBrickGrid") == 0)
        return text_copy("BrickGridDynamicActor");
    if (strcmp(type, "Entity_GlobalBrickGrid") == 0)
        return text_copy("BP_BrickGrid_Global_C");
    return text_format("BP_%.*s_C", LIMIT_NAME_BYTES - (int)sizeof "BP__C", type);
}

static char *asset_key(const char *type, const char *name)
{
    return text_format("%zu:%s%s", strlen(type), type, name);
}

void tables_append_asset(Tables *tables, const char *type, const char *name)
{
    char *key = asset_key(type, name);
    names_append(&tables->asset_keys, key);
    names_append(&tables->asset_types, type);
    names_append(&tables->asset_names, name);
    free(key);
}

uint32_t tables_find_asset(const Tables *tables, const char *type, const char *name)
{
    char *key = asset_key(type, name);
    const uint32_t row = names_find(&tables->asset_keys, key);
    free(key);
    return row;
}

void tables_free(Tables *tables)
{
    for (Table table = 0; table < TABLE_COUNT; table++)
        names_free(&tables->names[table]);
    names_free(&tables->asset_types);
    names_free(&tables->asset_names);
    names_free(&tables->asset_keys);
}
