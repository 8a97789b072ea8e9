#include "formats/tree/schema.h"

#include <string.h>

static const struct {
    const char *name;
    ValueKind kind, role;
    uint8_t flat_size;
    bool is_only_in_g3;
} built_ins[] = {
    {"bool", VALUE_BOOL, 0, 0, false},
    {"u8", VALUE_U8, 0, 1, false},
    {"u16", VALUE_U16, 0, 2, false},
    {"u32", VALUE_U32, 0, 4, false},
    {"u64", VALUE_U64, 0, 8, false},
    {"i8", VALUE_I8, 0, 1, false},
    {"i16", VALUE_I16, 0, 2, false},
    {"i32", VALUE_I32, 0, 4, false},
    {"i64", VALUE_I64, 0, 8, false},
    {"f32", VALUE_F32, 0, 4, false},
    {"f64", VALUE_F64, 0, 8, false},
    {"str", VALUE_TEXT, 0, 0, false},
    {"bundle_path_ref", VALUE_PATH, 0, 0, false},
    {"object", VALUE_OBJECT, 0, 0, false},
    {"class", VALUE_CLASS, 0, 0, false},
    {"weak_object", VALUE_WEAK_OBJECT, 0, 0, false},
    {"Bool", VALUE_BOOL, 0, 0, true},
    {"Str", VALUE_TEXT, 0, 0, true},
    {"nil", VALUE_NONE, 0, 0, true},
    {"dynamic_enum", VALUE_DYNAMIC, VALUE_ENUM, 0, true},
    {"dynamic_array", VALUE_DYNAMIC, VALUE_ARRAY, 0, true},
    {"dynamic_map", VALUE_DYNAMIC, VALUE_MAP, 0, true},
    {"brick_handle", VALUE_BRICK, 0, 0, true},
    {"component_handle", VALUE_COMPONENT, 0, 0, true},
};

const char *schema_reference_struct(ValueKind reference)
{
    return reference == VALUE_BRICK ? "BRSavedBrickRef" : "BRSavedComponentRef";
}

ValueKind schema_reference_kind(const char *struct_name)
{
    for (ValueKind reference = VALUE_BRICK; reference <= VALUE_COMPONENT; reference++)
        if (strcmp(struct_name, schema_reference_struct(reference)) == 0)
            return reference;
    return VALUE_NONE;
}

TypeId schema_find(const Schema *schema, const char *name)
{
    return names_find(&schema->names, name);
}

TypeId schema_mention(Schema *schema, const char *name)
{
    const TypeId id = names_add(&schema->names, name);
    if (id < schema->types.count)
        return id;
    Type type = {.dynamic_row = MAP_NONE};
    for (size_t i = 0; i < COUNT_OF(built_ins); i++) {
        if (strcmp(built_ins[i].name, name) == 0) {
            type.kind = built_ins[i].kind;
            type.role = built_ins[i].role;
            type.is_defined = true;
            type.is_only_in_g3 = built_ins[i].is_only_in_g3;
            type.flat_size = type.flat_alignment = built_ins[i].flat_size;
        }
    }
    array_push(&schema->types, type);
    return id;
}

void schema_declare(Schema *schema, TypeId id, ValueKind kind)
{
    Type *type = &schema->types.items[id];
    type->kind = kind;
    type->is_defined = type->is_declared = true;
    type->role = kind == VALUE_STRUCT ? schema_reference_kind(schema_name(schema, id)) : VALUE_NONE;
    type->is_only_in_g3 = type->role != VALUE_NONE;
    array_push(&schema->declared, id);
}

void schema_add_member(Schema *schema, TypeId id, const char *name, Member member)
{
    Type *type = &schema->types.items[id];
    names_append(&type->member_names, name);
    array_push(&type->members, member);
}

void schema_list_dynamic(Schema *schema, TypeId id)
{
    if (schema->types.items[id].dynamic_row == MAP_NONE)
        schema->types.items[id].dynamic_row = (uint32_t)schema->dynamic.count;
    array_push(&schema->dynamic, id);
}

size_t schema_flat_offset(const Schema *schema, TypeId type, size_t offset)
{
    const size_t alignment = schema->generation == 3 ? schema_type(schema, type)->flat_alignment : 1;
    return alignment > 1 ? (offset + alignment - 1) / alignment * alignment : offset;
}

const char *schema_later_variant_name(const Schema *schema, TypeId type)
{
    if (schema_type(schema, type)->is_declared || schema_type(schema, type)->kind != VALUE_VARIANT)
        return NULL;
    return strcmp(schema_name(schema, type), "wire_graph_variant") == 0 ? "WireGraphVariant"
                                                                        : "WireGraphPrimMathVariant";
}

void schema_free(Schema *schema)
{
    for (size_t i = 0; i < schema->types.count; i++) {
        names_free(&schema->types.items[i].member_names);
        array_free(&schema->types.items[i].members);
    }
    array_free(&schema->types);
    array_free(&schema->declared);
    array_free(&schema->dynamic);
    names_free(&schema->names);
    *schema = (Schema){0};
}
