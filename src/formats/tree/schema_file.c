// Reads and writes .schema files of all three generations.
#include "formats/tree/known_types.h"
#include "formats/tree/msgpack.h"

#include <string.h>

typedef enum { SECTION_ENUMS, SECTION_VARIANTS, SECTION_STRUCTS, SECTION_TYPES, SECTION_COUNT } Section;

static const char *const section_keys[SECTION_COUNT] = {"enums", "variants", "structs", "types"};
static const ValueKind section_kinds[SECTION_TYPES] = {VALUE_ENUM, VALUE_VARIANT, VALUE_STRUCT};

typedef char NameText[LIMIT_NAME_BYTES + 1];

// Every fault latches reader.failed; `excess` names the limit if that was the fault.
typedef struct {
    Reader reader;
    Schema *schema;
    const char *excess;
} Parser;

static bool is_within(Parser *parser, size_t count, size_t limit, const char *excess)
{
    if (count > limit && !parser->reader.failed) {
        parser->excess = excess;
        parser->reader.failed = true;
    }
    return !parser->reader.failed;
}

static void read_name(Parser *parser, NameText name)
{
    const Bytes text = msgpack_read_text(&parser->reader);
    const size_t size = is_within(parser, text.size, LIMIT_NAME_BYTES, "too long a name") ? text.size : 0;
    memcpy(name, text.data, size);
    name[size] = 0;
}

static TypeId read_type(Parser *parser)
{
    NameText name;
    read_name(parser, name);
    is_within(parser, parser->schema->types.count, SCHEMA_MAX_TYPES, "too many types");
    return schema_mention(parser->schema, name);
}

static Member read_descriptor(Parser *parser)
{
    Reader *reader = &parser->reader;
    Member member = {.form = FORM_ONE};
    uint32_t parts = 1;
    if (msgpack_is_map(msgpack_peek(reader))) {
        const uint32_t pairs = msgpack_read_map(reader);
        reader->failed |= pairs != 1;
        member.form = FORM_MAP;
        member.key = read_type(parser);
    } else if (msgpack_is_array(msgpack_peek(reader))) {
        parts = msgpack_read_array(reader);
        member.form = FORM_ARRAY;
    }
    member.type = read_type(parser);
    if (parts == 2 && msgpack_peek(reader) == MSGPACK_NIL) {
        member.form = FORM_FLAT;
        read_u8(reader);
    } else if (parts == 2) {
        member.form = FORM_FIXED;
        member.number = msgpack_read_integer(reader);
    }
    reader->failed |= parts < 1 || parts > 2 || member.number < 0 || member.number > UINT32_MAX;
    return member;
}

static void read_definition(Parser *parser, ValueKind kind)
{
    Reader *reader = &parser->reader;
    Schema *schema = parser->schema;
    TypeId type = read_type(parser);
    if (schema_type(schema, type)->is_defined) // Some tools list a type twice; the first one counts.
        type = MAP_NONE;
    else
        schema_declare(schema, type, kind);

    const uint32_t count = kind == VALUE_VARIANT ? msgpack_read_array(reader) : msgpack_read_map(reader);
    for (uint32_t i = 0;
         i < count && is_within(parser, count, SCHEMA_MAX_MEMBERS, "a type with too many members"); i++) {
        NameText name;
        read_name(parser, name);
        Member member = {0};
        if (kind == VALUE_ENUM)
            member.number = msgpack_read_integer(reader);
        else if (kind == VALUE_STRUCT)
            member = read_descriptor(parser);
        else if (is_within(parser, schema->types.count, SCHEMA_MAX_TYPES, "too many types"))
            member.type = schema_mention(schema, name);
        if (type != MAP_NONE)
            schema_add_member(schema, type, name, member);
    }
}

static void read_section(Parser *parser, Section section)
{
    Reader *reader = &parser->reader;
    const uint32_t count = section == SECTION_TYPES ? msgpack_read_array(reader) : msgpack_read_map(reader);
    for (uint32_t i = 0; i < count && !reader->failed; i++) {
        if (section == SECTION_TYPES)
            schema_list_dynamic(parser->schema, read_type(parser));
        else
            read_definition(parser, section_kinds[section]);
    }
}

static Err read_keyed_sections(Parser *parser, Error *error)
{
    const uint32_t count = msgpack_read_map(&parser->reader);
    for (uint32_t i = 0; i < count && !parser->reader.failed; i++) {
        NameText key;
        read_name(parser, key);
        Section section = 0;
        while (section < SECTION_COUNT && strcmp(key, section_keys[section]) != 0)
            section++;
        if (section < SECTION_COUNT)
            read_section(parser, section);
        else if (!parser->reader.failed)
            return error_set(error, ERR_UNSUPPORTED, "the schema has an unknown section \"%s\"", key);
    }
    return ERR_NONE;
}

// A struct is marked before its fields are visited, so one that holds itself comes out as not flat.
static void measure_flat(Schema *schema, TypeId id, bool *visited, int depth)
{
    Type *type = &schema->types.items[id];
    if (type->kind != VALUE_STRUCT || visited[id] || depth == LIMIT_NESTING)
        return;
    visited[id] = true;
    size_t size = 0;
    for (size_t i = 0; i < type->members.count; i++) {
        const Member *member = &type->members.items[i];
        measure_flat(schema, member->type, visited, depth + 1);
        const Type *field = schema_type(schema, member->type);
        if (member->form != FORM_ONE || !field->flat_size)
            return;
        size = schema_flat_offset(schema, member->type, size) + field->flat_size;
        type->flat_alignment = (uint16_t)int_max(type->flat_alignment, field->flat_alignment);
    }
    size = schema_flat_offset(schema, id, size);
    type->flat_size = size <= SCHEMA_MAX_FLAT_BYTES ? (uint16_t)size : 0;
}

// Defines what files use without declaring.
static void add_implied_types(Schema *schema)
{
    static const char *const implied[][2] = {
        {"wire_graph_variant", "wire_graph_variant"},
        {"wire_graph_prim_math_variant", "wire_graph_prim_math_variant"},
        {"brick_handle", "BRSavedBrickRef"},
        {"component_handle", "BRSavedComponentRef"},
    };
    const size_t declared = schema->declared.count;
    for (size_t i = 0; i < COUNT_OF(implied); i++)
        if (schema_find(schema, implied[i][0]) != MAP_NONE)
            known_type_declare(schema, implied[i][1]);
    while (schema->declared.count > declared)
        schema->types.items[schema->declared.items[--schema->declared.count]].is_declared = false;
}

Err schema_read(Bytes bytes, Schema *out, Error *error)
{
    *out = (Schema){.generation = 3};
    Parser parser = {.reader = reader_of(bytes), .schema = out};
    if (bytes.size > SCHEMA_MAX_BYTES)
        return error_set(error, ERR_LIMIT, "the schema is larger than %d MiB", SCHEMA_MAX_BYTES >> 20);
    if (msgpack_is_map(msgpack_peek(&parser.reader))) {
        TRY(read_keyed_sections(&parser, error));
    } else {
        const uint32_t sections = msgpack_read_array(&parser.reader);
        parser.reader.failed |= sections != 2 && sections != 3;
        out->generation = sections == 2 ? 1 : 2;
        for (Section section = 0; section < SECTION_TYPES; section++)
            if (section != SECTION_VARIANTS || out->generation > 1)
                read_section(&parser, section);
    }
    if (parser.excess)
        return error_set(error, ERR_LIMIT, "the schema has %s", parser.excess);
    if (parser.reader.failed || reader_left(&parser.reader))
        return error_set(error, ERR_CORRUPT, "the schema is malformed");

    add_implied_types(out);
    bool *visited = NEW_ARRAY(bool, out->types.count);
    for (TypeId id = 0; id < out->types.count; id++)
        measure_flat(out, id, visited, 0);
    free(visited);
    return ERR_NONE;
}

static void write_descriptor(const Schema *schema, const Member *member, Buffer *out)
{
    if (member->form == FORM_MAP) {
        msgpack_write_map(out, 1);
        msgpack_write_name(out, schema_name(schema, member->key));
    } else if (member->form != FORM_ONE) {
        msgpack_write_array(out, member->form == FORM_ARRAY ? 1 : 2);
    }
    msgpack_write_name(out, schema_name(schema, member->type));
    if (member->form == FORM_FLAT)
        write_u8(out, MSGPACK_NIL);
    else if (member->form == FORM_FIXED)
        msgpack_write_integer(out, member->number);
}

static void write_definition(const Schema *schema, TypeId id, bool *written, int depth, Buffer *out)
{
    const Type *type = schema_type(schema, id);
    if (written[id] || !type->is_declared)
        return;
    written[id] = true;
    for (size_t i = 0; type->kind == VALUE_STRUCT && depth < LIMIT_NESTING && i < type->members.count; i++)
        if (schema_type(schema, type->members.items[i].type)->kind == VALUE_STRUCT)
            write_definition(schema, type->members.items[i].type, written, depth + 1, out);

    msgpack_write_name(out, schema_name(schema, id));
    (type->kind == VALUE_VARIANT ? msgpack_write_array : msgpack_write_map)(out, type->members.count);
    for (size_t i = 0; i < type->members.count; i++) {
        msgpack_write_name(out, names_at(&type->member_names, i));
        if (type->kind == VALUE_ENUM)
            msgpack_write_integer(out, type->members.items[i].number);
        else if (type->kind == VALUE_STRUCT)
            write_descriptor(schema, &type->members.items[i], out);
    }
}

static void write_definitions(const Schema *schema, ValueKind kind, Buffer *out)
{
    size_t count = 0;
    for (size_t i = 0; i < schema->declared.count; i++)
        count += schema_type(schema, schema->declared.items[i])->kind == kind;
    msgpack_write_map(out, count);
    bool *written = NEW_ARRAY(bool, schema->types.count);
    for (size_t i = 0; i < schema->declared.count; i++)
        if (schema_type(schema, schema->declared.items[i])->kind == kind)
            write_definition(schema, schema->declared.items[i], written, 0, out);
    free(written);
}

void schema_write(const Schema *schema, Buffer *out)
{
    if (schema->generation == 3)
        msgpack_write_map(out, SECTION_COUNT);
    else
        msgpack_write_array(out, (size_t)schema->generation + 1);
    for (Section section = 0; section < SECTION_TYPES; section++) {
        if (schema->generation == 3)
            msgpack_write_name(out, section_keys[section]);
        if (section != SECTION_VARIANTS || schema->generation > 1)
            write_definitions(schema, section_kinds[section], out);
    }
    if (schema->generation == 3) {
        msgpack_write_name(out, section_keys[SECTION_TYPES]);
        msgpack_write_array(out, schema->dynamic.count);
        for (size_t i = 0; i < schema->dynamic.count; i++)
            msgpack_write_name(out, schema_name(schema, schema->dynamic.items[i]));
    }
}
