// formats/tree/tables.h: the name tables of GlobalData.mps, which every other file indexes.
#pragma once

#include "formats/tree/names.h"
#include "world/value.h"

// In the order of the file.
typedef enum {
    TABLE_ENTITY_TYPES,
    TABLE_ENTITY_STRUCTS, // parallel to the one before
    TABLE_FIXED_ASSETS,
    TABLE_RESIZABLE_ASSETS,
    TABLE_MATERIALS,
    TABLE_COMPONENT_TYPES,
    TABLE_COMPONENT_STRUCTS, // parallel to the one before
    TABLE_PORTS,
    TABLE_COUNT,
} Table;

#define NO_STRUCT "None"

// All zero is empty.
typedef struct {
    Names names[TABLE_COUNT];
    Names asset_types, asset_names, asset_keys; // parallel: the assets that component data refers to
} Tables;

const char *table_field(Table table);
// The struct that an entity type had before files named it. The caller frees it.
char *entity_struct_by_custom(const char *type);

void tables_append_asset(Tables *tables, const char *type, const char *name);
uint32_t tables_find_asset(const Tables *tables, const char *type, const char *name); // MAP_NONE when absent
void tables_free(Tables *tables);
