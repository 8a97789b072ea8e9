// formats/tree/schema.h: the types that give a .mps file its meaning, and the .schema files that hold them.
#pragma once

#include "formats/tree/names.h"
#include "world/value.h"

enum {
    SCHEMA_MAX_BYTES = 1 << 22,
    SCHEMA_MAX_TYPES = 1 << 16,
    SCHEMA_MAX_MEMBERS = 1 << 10, // of one type
    SCHEMA_MAX_FLAT_BYTES = 1024, // one element of a flat array
};

typedef uint32_t TypeId; // a row of its schema; MAP_NONE: none

typedef enum {
    FORM_ONE,
    FORM_ARRAY,
    FORM_FLAT,  // raw little-endian elements in one bin
    FORM_FIXED, // `number` values, with no marker
    FORM_MAP,
} MemberForm;

// A struct's field, a variant's alternative or an enum's entry.
typedef struct {
    MemberForm form;
    TypeId type, key;
    int64_t number;
} Member;

typedef struct {
    ValueKind kind;
    // What a dynamic type holds, or the sort of reference that a struct is. Else VALUE_NONE.
    ValueKind role;
    bool is_defined;  // a schema may name types that it lacks, so long as no value has them
    bool is_declared; // its file lists it; the rest are built in
    bool is_only_in_g3;
    uint16_t flat_size, flat_alignment; // zero: it cannot be an element of a flat array
    uint32_t dynamic_row;               // in the schema's `dynamic`; MAP_NONE when not there
    Names member_names;
    ARRAY(Member) members;
} Type;

// All zero is empty.
typedef struct {
    int generation; // 1 to 3
    Names names;
    ARRAY(Type) types;
    ARRAY(TypeId) declared; // in the order of the file
    ARRAY(TypeId) dynamic;  // what dynamic values index
} Schema;

// After a failure too, schema_free() the result.
MUST_USE Err schema_read(Bytes bytes, Schema *out, Error *error);
// A struct is put after those that its fields name. Reading and writing one of the game's gives the same
// bytes.
void schema_write(const Schema *schema, Buffer *out);
void schema_free(Schema *schema);

TypeId schema_find(const Schema *schema, const char *name);
// Finds it or adds it: defined if it is a built-in such as "f32". Pointers to types do not survive this.
TypeId schema_mention(Schema *schema, const char *name);
void schema_declare(Schema *schema, TypeId id, ValueKind kind); // it must not be defined yet
void schema_add_member(Schema *schema, TypeId id, const char *name, Member member);
void schema_list_dynamic(Schema *schema, TypeId id);

static inline const Type *schema_type(const Schema *schema, TypeId type)
{
    return &schema->types.items[type];
}

static inline const char *schema_name(const Schema *schema, TypeId type)
{
    return names_at(&schema->names, type);
}

// Where a value of that type lies in a flat element, at `offset` or after.
size_t schema_flat_offset(const Schema *schema, TypeId type, size_t offset);

// Generation 1 has two wire variants built in. For those, the name that later ones declare; else NULL.
const char *schema_later_variant_name(const Schema *schema, TypeId type);
// The struct that a reference is stored as.
const char *schema_reference_struct(ValueKind reference);
ValueKind schema_reference_kind(const char *struct_name); // the other way round; else VALUE_NONE
