#include "formats/tree/layout.h"

#include "formats/tree/tables.h"

#include <stdio.h>
#include <string.h>

static void fix(Layout *layout, TypeId id)
{
    map_put(&layout->fixed, id, 0);
    const Type *type = schema_type(&layout->growing, id);
    for (size_t i = 0; i < type->members.count; i++)
        fix(layout, type->members.items[i].type);
}

void layout_init(Layout *layout, Part part, const Blob *remembered_schema)
{
    *layout = (Layout){.growing = part_schema(part)};
    fix(layout, schema_find(&layout->growing, part_root_struct(part)));
    if (schema_read(blob_bytes(remembered_schema), &layout->remembered, NULL))
        schema_free(&layout->remembered);
}

void layout_free(Layout *layout)
{
    schema_free(&layout->growing);
    schema_free(&layout->remembered);
    schema_free(&layout->schema);
    map_free(&layout->fixed);
    array_free(&layout->bytes);
}

static TypeId mention_remembered(Layout *layout, TypeId remembered)
{
    const char *later_name = schema_later_variant_name(&layout->remembered, remembered);
    return schema_mention(&layout->growing,
                          later_name ? later_name : schema_name(&layout->remembered, remembered));
}

// Defines a type as the loaded file did, or else as we know it, or else as an empty one of that kind.
static void define(Layout *layout, TypeId id, ValueKind otherwise)
{
    Schema *schema = &layout->growing;
    const TypeId found = schema_find(&layout->remembered, schema_name(schema, id));
    const Type *from = found != MAP_NONE ? schema_type(&layout->remembered, found) : NULL;
    if (!from || !from->is_declared || schema_reference_kind(schema_name(schema, id))) {
        if (!known_type_declare(schema, schema_name(schema, id)))
            schema_declare(schema, id, otherwise);
        return;
    }
    schema_declare(schema, id, from->kind);
    for (size_t i = 0; i < from->members.count; i++) {
        Member member = from->members.items[i];
        if (from->kind != VALUE_ENUM)
            member.type = mention_remembered(layout, member.type);
        if (member.form == FORM_MAP)
            member.key = mention_remembered(layout, member.key);
        if (member.form == FORM_FLAT) // Its element may yet gain a field that is not a number.
            member.form = FORM_ARRAY;
        schema_add_member(schema, id, names_at(&from->member_names, i), member);
    }
}

// MAP_NONE when the name means something else already.
static TypeId find_or_define(Layout *layout, Value value)
{
    Schema *schema = &layout->growing;
    const TypeId id = schema_mention(schema, value.type);
    if (!schema_type(schema, id)->is_defined && value.kind == VALUE_STRUCT &&
        !schema_reference_kind(value.type))
        schema_declare(schema, id, VALUE_STRUCT);
    else if (!schema_type(schema, id)->is_defined)
        define(layout, id, value.kind);
    return schema_type(schema, id)->kind == value.kind && !schema_type(schema, id)->role ? id : MAP_NONE;
}

static bool lacks_and_has_room(const Layout *layout, TypeId id, const char *member)
{
    const Type *type = schema_type(&layout->growing, id);
    return type->members.count < SCHEMA_MAX_MEMBERS && names_find(&type->member_names, member) == MAP_NONE;
}

static Member member_for(Schema *schema, Value value)
{
    if (value.kind == VALUE_ARRAY)
        return (Member){.form = FORM_ARRAY, .type = schema_mention(schema, value.type)};
    if (value.kind != VALUE_MAP)
        return (Member){.form = FORM_ONE, .type = schema_mention(schema, value_type_name(value))};
    const TypeId key = schema_mention(schema, value.text);
    return (Member){.form = FORM_MAP, .type = schema_mention(schema, value.type), .key = key};
}

static bool has_number(const Type *type, int64_t number)
{
    for (size_t i = 0; i < type->members.count; i++)
        if (type->members.items[i].number == number)
            return true;
    return false;
}

static void learn_entry(Layout *layout, TypeId id, Value value)
{
    if (!*value.text || !lacks_and_has_room(layout, id, value.text))
        return;
    Member entry = {.number = value.integer};
    for (int64_t spare = 0; has_number(schema_type(&layout->growing, id), entry.number); spare++)
        entry.number = spare;
    schema_add_member(&layout->growing, id, value.text, entry);
}

static void list_dynamic(Schema *schema, const char *name)
{
    const TypeId id = schema_mention(schema, name);
    if (schema_type(schema, id)->dynamic_row == MAP_NONE)
        schema_list_dynamic(schema, id);
}

static void learn(Layout *layout, Value value)
{
    Schema *schema = &layout->growing;
    const bool is_named =
        value.kind == VALUE_ENUM || value.kind == VALUE_STRUCT || value.kind == VALUE_VARIANT;
    const TypeId id = is_named ? find_or_define(layout, value) : MAP_NONE;
    if (is_named && id == MAP_NONE)
        return;
    if (value.kind == VALUE_ENUM)
        learn_entry(layout, id, value);
    if (value.kind == VALUE_VARIANT && lacks_and_has_room(layout, id, value.text))
        schema_add_member(schema, id, value.text, (Member){.type = schema_mention(schema, value.text)});
    const bool may_grow = value.kind == VALUE_STRUCT && map_get(&layout->fixed, id) == MAP_NONE;
    Value item;
    for (ValueWalk walk = value_walk(value); value_next(&walk, &item);) {
        if (may_grow && lacks_and_has_room(layout, id, item.field))
            schema_add_member(schema, id, item.field, member_for(schema, item));
        if (value.kind == VALUE_DYNAMIC && item.kind == VALUE_MAP)
            list_dynamic(schema, item.text);
        if (value.kind == VALUE_DYNAMIC)
            list_dynamic(schema, item.type);
        learn(layout, item);
    }
}

bool layout_learn(Layout *layout, Value data)
{
    if (!*data.type || strcmp(data.type, NO_STRUCT) == 0 || find_or_define(layout, data) == MAP_NONE)
        return false;
    learn(layout, data);
    return true;
}

void layout_extend_root(Layout *layout, Part part, const char *field, Value example)
{
    const TypeId root = schema_find(&layout->growing, part_root_struct(part));
    if (!lacks_and_has_room(layout, root, field))
        return;
    schema_add_member(&layout->growing, root, field, member_for(&layout->growing, example));
    learn(layout, example);
}

// What it takes to write a type's zero. Layouts that are sound apart can hold each other once they are
// joined.
typedef struct {
    uint64_t values;
    uint32_t depth;
} Weight;

enum { HEAVIEST = 1 << 12, DEEPEST = LIMIT_NESTING / 2 };

// A field that would make its struct endless or huge becomes an array, whose zero is empty.
static Weight lighten(Schema *schema, TypeId id, Weight *weights, uint32_t depth)
{
    const Weight endless = {HEAVIEST + 1, DEEPEST};
    Type *type = &schema->types.items[id];
    if (type->kind == VALUE_BRICK || type->kind == VALUE_COMPONENT)
        return lighten(schema, schema_find(schema, schema_reference_struct(type->kind)), weights, depth);
    if (type->kind != VALUE_STRUCT && type->kind != VALUE_VARIANT)
        return (Weight){1, 0};
    if (weights[id].values || depth == DEEPEST)
        return weights[id].values ? weights[id] : endless;
    weights[id] = endless;
    Weight weight = {1, 1};
    if (type->kind == VALUE_VARIANT && type->members.count) {
        const Weight first = lighten(schema, type->members.items[0].type, weights, depth + 1);
        weight = (Weight){first.values + 1, first.depth + 1};
    }
    for (size_t i = 0; type->kind == VALUE_STRUCT && i < type->members.count; i++) {
        Member *member = &type->members.items[i];
        if (member->form != FORM_ONE && member->form != FORM_FIXED)
            continue;
        const Weight field = lighten(schema, member->type, weights, depth + 1);
        const uint64_t values = field.values * (member->form == FORM_FIXED ? (uint64_t)member->number : 1);
        if (field.depth >= DEEPEST || (values > 1 && weight.values + values > HEAVIEST))
            member->form = FORM_ARRAY;
        else
            weight = (Weight){weight.values + values,
                              field.depth >= weight.depth ? field.depth + 1 : weight.depth};
    }
    return weights[id] = weight;
}

static bool lists_an_enum(const Schema *schema)
{
    for (size_t i = 0; i < schema->dynamic.count; i++)
        if (schema_type(schema, schema->dynamic.items[i])->kind == VALUE_ENUM)
            return true;
    return false;
}

static void list_spare_enum(Schema *schema)
{
    char name[32];
    snprintf(name, sizeof name, "EUnused");
    for (unsigned number = 2; schema_find(schema, name) != MAP_NONE; number++)
        snprintf(name, sizeof name, "EUnused%u", number);
    schema_declare(schema, schema_mention(schema, name), VALUE_ENUM);
    list_dynamic(schema, name);
}

// Gives a type all that writing its zero needs. This may mention more types, which are then completed too.
static void complete(Layout *layout, TypeId id)
{
    Schema *schema = &layout->growing;
    if (!schema_type(schema, id)->is_defined)
        define(layout, id, VALUE_STRUCT);
    const Type type = *schema_type(schema, id);
    if (type.is_only_in_g3)
        schema->generation = 3;
    if (type.kind == VALUE_BRICK || type.kind == VALUE_COMPONENT)
        schema_mention(schema, schema_reference_struct(type.kind));
    if (type.kind == VALUE_VARIANT && !type.members.count)
        schema_add_member(schema, id, "f64", (Member){.type = schema_mention(schema, "f64")});
    if (type.kind == VALUE_DYNAMIC && type.role == VALUE_ENUM && !lists_an_enum(schema))
        list_spare_enum(schema);
    if (type.kind == VALUE_DYNAMIC && !schema->dynamic.count)
        list_dynamic(schema, "f64");
}

Err layout_finish(Layout *layout, Error *error)
{
    Schema *schema = &layout->growing;
    for (TypeId id = 0; id < schema->types.count; id++)
        complete(layout, id);
    Weight *weights = NEW_ARRAY(Weight, schema->types.count);
    for (TypeId id = 0; id < schema->types.count; id++) // First, or they might be met too deep down.
        if (map_get(&layout->fixed, id) != MAP_NONE)
            lighten(schema, id, weights, 0);
    for (TypeId id = 0; id < schema->types.count; id++)
        lighten(schema, id, weights, 0);
    free(weights);

    layout->bytes.count = 0;
    schema_write(schema, &layout->bytes);
    schema_free(&layout->schema);
    return schema_read(buffer_bytes(&layout->bytes), &layout->schema, error);
}
