#include "formats/tree/mps.h"
#include "formats/tree/msgpack.h"

#include <string.h>

typedef struct {
    const Schema *schema;
    const Links *links;
    Buffer *out;
    uint32_t depth, values_left;
    bool failed;
} MpsWriter;

static const Value nothing = {.kind = VALUE_NONE, .field = "", .type = "", .text = ""};

static void write_value(MpsWriter *writer, TypeId id, Value value, Value defaults);

static bool is_number(ValueKind kind)
{
    return kind == VALUE_BOOL || kind == VALUE_ENUM || value_kind_is_integer(kind) ||
           value_kind_is_real(kind);
}

static bool is_text(ValueKind kind)
{
    return kind == VALUE_TEXT || kind == VALUE_PATH;
}

static bool is_reference(ValueKind kind)
{
    return kind == VALUE_BRICK || kind == VALUE_COMPONENT;
}

static bool converts(ValueKind from, ValueKind to)
{
    return from == to || (is_number(from) && is_number(to)) || (is_text(from) && is_text(to)) ||
           (value_kind_is_asset(from) && value_kind_is_asset(to)) || (is_reference(from) && is_reference(to));
}

static Value fitted(Value value, ValueKind kind, Value defaults)
{
    value = value_unwrap(value);
    return converts(value.kind, kind) ? value : converts(defaults.kind, kind) ? defaults : nothing;
}

// `walk` goes through `parent`, which makes this quick when the fields are asked for in their order.
static Value next_field(ValueWalk *walk, Value parent, const char *name)
{
    ValueWalk ahead = *walk;
    Value field;
    if (!value_next(&ahead, &field) || strcmp(field.field, name) != 0)
        return value_field(parent, name);
    *walk = ahead;
    return field;
}

static void fill_flat_element(const Schema *schema, TypeId id, Value value, uint8_t *bytes)
{
    const Type *type = schema_type(schema, id);
    const float narrow = (float)value_as_real(value);
    const double wide = value_as_real(value);
    const int64_t whole = value_as_integer(value);
    if (type->kind != VALUE_STRUCT) {
        const void *number = type->kind == VALUE_F32   ? (const void *)&narrow
                             : type->kind == VALUE_F64 ? (const void *)&wide
                                                       : &whole;
        memcpy(bytes, number, type->flat_size);
    }
    for (size_t i = 0, offset = 0; i < type->members.count; i++) {
        const TypeId member = type->members.items[i].type;
        offset = schema_flat_offset(schema, member, offset);
        fill_flat_element(schema, member, value_field(value, names_at(&type->member_names, i)),
                          bytes + offset);
        offset += schema_type(schema, member)->flat_size;
    }
}

static void write_flat(MpsWriter *writer, TypeId item_type, Value array)
{
    const size_t size = schema_type(writer->schema, item_type)->flat_size;
    uint8_t *bytes = msgpack_extend_bin(writer->out, size * array.count);
    Value item;
    for (ValueWalk walk = value_walk(array); size && value_next(&walk, &item); bytes += size)
        fill_flat_element(writer->schema, item_type, item, bytes);
}

static void write_member(MpsWriter *writer, const Member *member, Value value, Value defaults)
{
    if (member->form == FORM_ONE) {
        write_value(writer, member->type, value, defaults);
        return;
    }
    value = fitted(value, member->form == FORM_MAP ? VALUE_MAP : VALUE_ARRAY, defaults);
    if (member->form == FORM_FLAT) {
        write_flat(writer, member->type, value);
        return;
    }
    if (member->form == FORM_MAP)
        msgpack_write_map(writer->out, value.count / 2);
    else if (member->form == FORM_ARRAY)
        msgpack_write_array(writer->out, value.count);
    const int64_t count = member->form == FORM_FIXED ? member->number : value.count;
    ValueWalk walk = value_walk(value);
    for (int64_t i = 0; i < count && !writer->failed; i++) {
        Value item = nothing;
        value_next(&walk, &item);
        write_value(writer, member->form == FORM_MAP && i % 2 == 0 ? member->key : member->type, item,
                    nothing);
    }
}

static void write_struct(MpsWriter *writer, const Type *type, Value value, Value defaults)
{
    ValueWalk walk = value_walk(value), default_walk = value_walk(defaults);
    for (size_t i = 0; i < type->members.count && !writer->failed; i++) {
        const char *name = names_at(&type->member_names, i);
        write_member(writer, &type->members.items[i], next_field(&walk, value, name),
                     next_field(&default_walk, defaults, name));
    }
}

static void write_variant(MpsWriter *writer, TypeId id, Value value)
{
    const Type *type = schema_type(writer->schema, id);
    const char *held_name = value.kind == VALUE_VARIANT ? value.text : value_type_name(value);
    Value held = value;
    ValueWalk walk = value_walk(value);
    if (value.kind == VALUE_VARIANT)
        value_next(&walk, &held);
    uint32_t selector = names_find(&type->member_names, held_name);
    selector = selector == MAP_NONE ? 0 : selector;
    writer->failed |= !type->members.count;
    if (writer->failed)
        return;
    msgpack_write_unsigned(writer->out, selector);
    const TypeId alternative = type->members.items[selector].type;
    const bool is_bare = schema_later_variant_name(writer->schema, id) && !*held.text &&
                         schema_type(writer->schema, alternative)->kind == VALUE_WEAK_OBJECT;
    if (!is_bare)
        write_value(writer, alternative, held, nothing);
}

// Writes the index of that type, or else of the first one that will do.
static TypeId write_dynamic_type(MpsWriter *writer, const char *name, bool must_be_enum)
{
    const Schema *schema = writer->schema;
    const TypeId wanted = schema_find(schema, name);
    size_t row = wanted == MAP_NONE ? MAP_NONE : schema_type(schema, wanted)->dynamic_row;
    if (row == MAP_NONE || (must_be_enum && schema_type(schema, wanted)->kind != VALUE_ENUM))
        row = 0;
    while (must_be_enum && row < schema->dynamic.count &&
           schema_type(schema, schema->dynamic.items[row])->kind != VALUE_ENUM)
        row++;
    writer->failed |= row == schema->dynamic.count;
    msgpack_write_unsigned(writer->out, row);
    return writer->failed ? 0 : schema->dynamic.items[row];
}

static void write_dynamic(MpsWriter *writer, ValueKind role, Value value)
{
    value = fitted(value, role, nothing);
    Member member = {.form = role == VALUE_MAP ? FORM_MAP : role == VALUE_ARRAY ? FORM_ARRAY : FORM_ONE};
    if (role == VALUE_MAP)
        member.key = write_dynamic_type(writer, value.text, false);
    member.type = write_dynamic_type(writer, value.type, role == VALUE_ENUM);
    write_member(writer, &member, value, nothing);
}

static void put_row(ValueWriter *stored, const Links *links, BrickId id)
{
    RowRef ref;
    if (!links->row_of || !links->row_of(links->context, id, &ref))
        ref = (RowRef){.row = UINT32_MAX};
    if (chunk_key_equal(ref.chunk, links->here))
        ref.chunk = (ChunkKey){0};
    const Int3 index = ref.chunk.index;
    value_put(stored, "GridPersistentIndex", value_integer(VALUE_U32, ref.chunk.grid));
    value_put_vector(stored, "ChunkIndex", VALUE_I32, (const double[]){index.x, index.y, index.z});
    value_put(stored, "BrickIndexInChunk", value_integer(VALUE_U32, ref.row));
}

static void write_reference(MpsWriter *writer, ValueKind kind, Value reference)
{
    const char *name = schema_reference_struct(kind);
    const TypeId layout = schema_find(writer->schema, name);
    if (layout == MAP_NONE || schema_type(writer->schema, layout)->kind != VALUE_STRUCT) {
        writer->failed = true;
        return;
    }
    ValueWriter stored = {0};
    value_begin(&stored, NULL, value_struct(name));
    if (kind == VALUE_COMPONENT) {
        const Names *types = &writer->links->tables->names[TABLE_COMPONENT_TYPES];
        value_put(&stored, "Brick", (Value){.kind = VALUE_BRICK, .type = "", .integer = reference.integer});
        value_put(&stored, "ComponentTypeIndex", value_integer(VALUE_U16, names_find(types, reference.text)));
    } else {
        put_row(&stored, writer->links, (BrickId)reference.integer);
    }
    value_end(&stored);
    write_struct(writer, schema_type(writer->schema, layout), value_of_bytes(buffer_bytes(&stored.bytes)),
                 nothing);
    array_free(&stored.bytes);
}

static void write_scalar(MpsWriter *writer, const Type *type, Value value)
{
    Buffer *out = writer->out;
    const bool is_g3 = writer->schema->generation == 3;
    if (is_text(type->kind)) {
        msgpack_write_text(out, (Bytes){(const uint8_t *)value.text, value.count});
    } else if (value_kind_is_asset(type->kind)) {
        const bool is_none = !*value.text || (is_g3 && type->kind == VALUE_WEAK_OBJECT);
        msgpack_write_integer(
            out, is_none ? -1 : (int32_t)tables_find_asset(writer->links->tables, value.type, value.text));
    } else if (type->kind == VALUE_ENUM) {
        const uint32_t row = *value.text ? names_find(&type->member_names, value.text) : MAP_NONE;
        msgpack_write_integer(out,
                              row != MAP_NONE ? type->members.items[row].number : value_as_integer(value));
    } else if (type->kind == VALUE_BOOL) {
        msgpack_write_bool(out, value_as_real(value) != 0);
    } else if (type->kind == VALUE_F32) {
        msgpack_write_f32(out, (float)value_as_real(value));
    } else if (type->kind == VALUE_F64) {
        msgpack_write_f64(out, value_as_real(value));
    } else if (type->kind == VALUE_U64) {
        msgpack_write_unsigned(out, (uint64_t)value_as_integer(value));
    } else if (type->kind != VALUE_NONE) {
        // Before generation 3 the game takes a byte above 127 only as a negative number.
        const ValueKind kind = type->kind == VALUE_U8 && !is_g3 ? VALUE_I8 : type->kind;
        msgpack_write_integer(out, value_integer(kind, value_as_integer(value)).integer);
    }
}

static void write_value(MpsWriter *writer, TypeId id, Value value, Value defaults)
{
    writer->failed |= writer->depth > LIMIT_NESTING || !writer->values_left--;
    if (writer->failed)
        return;
    const Type *type = schema_type(writer->schema, id);
    const ValueKind kind = type->kind == VALUE_STRUCT && type->role ? type->role : type->kind;
    writer->depth++;
    if (kind == VALUE_VARIANT)
        write_variant(writer, id, value.kind == VALUE_NONE ? defaults : value);
    else if (kind == VALUE_DYNAMIC)
        write_dynamic(writer, type->role, value);
    else if (kind == VALUE_STRUCT)
        write_struct(writer, type, fitted(value, kind, nothing), fitted(defaults, kind, nothing));
    else if (is_reference(kind))
        write_reference(writer, kind, fitted(value, kind, nothing));
    else
        write_scalar(writer, type, fitted(value, kind, defaults));
    writer->depth--;
}

bool mps_write(const Schema *schema, const Links *links, TypeId type, Value value, Value defaults,
               Buffer *out)
{
    MpsWriter writer = {schema, links, out, .values_left = LIMIT_VALUE_BYTES};
    write_value(&writer, type, value, defaults);
    return !writer.failed;
}

bool mps_write_member(const Schema *schema, const Links *links, const Member *member, Value value,
                      Buffer *out)
{
    MpsWriter writer = {schema, links, out, .values_left = LIMIT_VALUE_BYTES};
    write_member(&writer, member, value, nothing);
    return !writer.failed;
}
