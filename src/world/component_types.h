// world/component_types.h: the component and entity types whose fields we know, with their defaults.
//
// A world may hold any other type too, and more or fewer fields: its blobs describe themselves.
#pragma once

#include "world/value.h"

#define PROPERTY_CHANGER "Component_BrickPropertyChanger"
#define TEXT_DISPLAY "Component_TextDisplay"

typedef struct FieldType FieldType;
struct FieldType {
    const char *name; // NULL ends a list
    ValueKind kind;
    double preset;           // the default of a number, bool or enum; assets and arrays start empty
    const char *type;        // of an enum, struct or asset, or of an array's items; a text's default
    const FieldType *fields; // of that struct, or of those items
};

typedef struct {
    const char *name; // stored in saves
    const char *struct_name;
    const FieldType *fields;
} ComponentType;

typedef struct {
    const char *name;
    const char *const *entries; // numbered from zero; the last is the game's MAX, and NULL follows it
} EnumType;

size_t component_type_count(void);
const ComponentType *component_type_at(size_t index);
const ComponentType *component_type_find(const char *name); // NULL when unknown
const EnumType *enum_type_find(const char *name);           // NULL when unknown

// The data for a component or entity of that type, from a struct of named values, or from value_of(NULL).
//
// A known type gets all of its fields in their order, each converted from the given value of that name or
// else the default: a byte becomes an enum, and an asset without a type gets the field's. Given values that
// have no field follow, and one that cannot be converted takes its field's place, so nothing is lost. An
// unknown type keeps what is given, in a struct that is named after the type if it has no name.
Blob *component_make(const char *type, Value given);
Blob *component_make_item(const FieldType *array); // a struct with the defaults of that array's items
