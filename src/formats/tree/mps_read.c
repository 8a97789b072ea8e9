#include "base/hash.h"
#include "formats/tree/mps.h"
#include "formats/tree/msgpack.h"

// Real files hold about one value a byte.
enum { VALUES_PER_BYTE = 8, VALUES_PER_STRUCT = 1 << 14 };

uint64_t chunk_key_hash(ChunkKey key)
{
    return hash_join(hash_u64(key.grid), int3_key(key.index));
}

uint64_t mps_value_allowance(size_t bytes, size_t structs)
{
    return VALUES_PER_BYTE * (uint64_t)bytes + VALUES_PER_STRUCT * (uint64_t)structs;
}

MpsReader mps_reader(const Schema *schema, const Links *links, Bytes bytes, Error *error)
{
    return (MpsReader){.schema = schema,
                       .links = links,
                       .reader = reader_of(bytes),
                       .error = error,
                       .values_left = mps_value_allowance(bytes.size, 1)};
}

static Err check_reader(const MpsReader *in)
{
    if (!in->reader.failed)
        return ERR_NONE;
    if (!reader_left(&in->reader))
        return error_set(in->error, ERR_TRUNCATED, "the data ends too soon");
    return error_set(in->error, ERR_CORRUPT, "the data does not match its schema");
}

Err mps_expect_end(const MpsReader *in)
{
    if (reader_left(&in->reader))
        return error_set(in->error, ERR_CORRUPT, "the data goes on past what its schema describes");
    return ERR_NONE;
}

static Err check_size(const MpsReader *in, size_t more)
{
    if (in->out && in->out->bytes.count + more > LIMIT_VALUE_BYTES)
        return error_set(in->error, ERR_LIMIT, "one value is larger than %d MiB", LIMIT_VALUE_BYTES >> 20);
    return ERR_NONE;
}

static Err spend(MpsReader *in)
{
    if (in->values_left-- == 0)
        return error_set(in->error, ERR_LIMIT, "it claims far more values than it has bytes");
    return check_size(in, 0);
}

static Err put(MpsReader *in, const char *field, Value value)
{
    TRY(check_reader(in));
    TRY(check_size(in, value.count));
    if (in->out)
        value_put(in->out, field, value);
    return ERR_NONE;
}

static Err begin(MpsReader *in, const char *field, Value head)
{
    TRY(check_reader(in));
    if (in->depth++ == LIMIT_NESTING)
        return error_set(in->error, ERR_LIMIT, "types are nested more than %d deep", LIMIT_NESTING);
    TRY(spend(in));
    if (in->out)
        value_begin(in->out, field, head);
    return ERR_NONE;
}

static Err end(MpsReader *in)
{
    in->depth--;
    if (in->out)
        value_end(in->out);
    return check_size(in, 0);
}

Value mps_flat_number(ValueKind kind, const uint8_t *bytes)
{
    Reader reader = reader_of((Bytes){bytes, sizeof(uint64_t)});
    switch (kind) {
    case VALUE_F32:
        return value_real(kind, read_f32(&reader));
    case VALUE_F64:
        return value_real(kind, read_f64(&reader));
    case VALUE_U8:
    case VALUE_I8:
        return value_integer(kind, read_u8(&reader));
    case VALUE_U16:
    case VALUE_I16:
        return value_integer(kind, read_u16(&reader));
    case VALUE_U32:
    case VALUE_I32:
        return value_integer(kind, read_u32(&reader));
    default:
        return value_integer(kind, (int64_t)read_u64(&reader));
    }
}

static Err read_flat_element(MpsReader *in, const char *field, TypeId id, const uint8_t *bytes)
{
    const Type *type = schema_type(in->schema, id);
    if (type->kind != VALUE_STRUCT)
        return put(in, field, mps_flat_number(type->kind, bytes));
    TRY(begin(in, field, value_struct(schema_name(in->schema, id))));
    for (size_t i = 0, offset = 0; i < type->members.count; i++) {
        const TypeId member = type->members.items[i].type;
        offset = schema_flat_offset(in->schema, member, offset);
        TRY(read_flat_element(in, names_at(&type->member_names, i), member, bytes + offset));
        offset += schema_type(in->schema, member)->flat_size;
    }
    return end(in);
}

static Err read_flat(MpsReader *in, const char *field, TypeId item)
{
    const Bytes bytes = msgpack_read_bin(&in->reader);
    const size_t size = schema_type(in->schema, item)->flat_size;
    const char *name = schema_name(in->schema, item);
    if (bytes.size && (!size || bytes.size % size))
        return error_set(in->error, ERR_CORRUPT, "%s is not a whole number of %s", field, name);
    TRY(begin(in, field, value_array(name)));
    for (size_t offset = 0; in->out && offset < bytes.size; offset += size)
        TRY(read_flat_element(in, NULL, item, bytes.data + offset));
    return end(in);
}

static Err read_array(MpsReader *in, const char *field, TypeId item, uint32_t count)
{
    TRY(begin(in, field, value_array(schema_name(in->schema, item))));
    if (!in->out && value_kind_is_integer(schema_type(in->schema, item)->kind)) { // Most of a brick chunk.
        for (uint32_t i = 0; i < count && !in->reader.failed; i++)
            msgpack_read_integer(&in->reader);
        TRY(check_reader(in));
    } else {
        for (uint32_t i = 0; i < count; i++)
            TRY(mps_read(in, NULL, item));
    }
    return end(in);
}

static Err read_map(MpsReader *in, const char *field, TypeId key, TypeId item)
{
    const uint32_t count = msgpack_read_map(&in->reader);
    TRY(begin(in, field, value_map(schema_name(in->schema, key), schema_name(in->schema, item))));
    for (uint32_t i = 0; i < count; i++) {
        TRY(mps_read(in, NULL, key));
        TRY(mps_read(in, NULL, item));
    }
    return end(in);
}

Err mps_read_member(MpsReader *in, const char *field, const Member *member)
{
    switch (member->form) {
    case FORM_ARRAY:
        return read_array(in, field, member->type, msgpack_read_array(&in->reader));
    case FORM_FIXED:
        return read_array(in, field, member->type, (uint32_t)member->number);
    case FORM_FLAT:
        return read_flat(in, field, member->type);
    case FORM_MAP:
        return read_map(in, field, member->key, member->type);
    default:
        return mps_read(in, field, member->type);
    }
}

static Err read_struct(MpsReader *in, const char *field, TypeId id)
{
    const Type *type = schema_type(in->schema, id);
    TRY(begin(in, field, value_struct(schema_name(in->schema, id))));
    for (size_t i = 0; i < type->members.count; i++)
        TRY(mps_read_member(in, names_at(&type->member_names, i), &type->members.items[i]));
    return end(in);
}

static Err read_index(MpsReader *in, size_t count, const char *of, size_t *out)
{
    const int64_t index = msgpack_read_integer(&in->reader);
    TRY(check_reader(in));
    if ((uint64_t)index >= count)
        return error_set(in->error, ERR_CORRUPT, "%s has no entry %lld", of, (long long)index);
    *out = (size_t)index;
    return ERR_NONE;
}

static Err read_variant(MpsReader *in, const char *field, TypeId id)
{
    const Type *type = schema_type(in->schema, id);
    const char *name = schema_name(in->schema, id), *later_name = schema_later_variant_name(in->schema, id);
    size_t selector;
    TRY(read_index(in, type->members.count, name, &selector));
    const TypeId held = type->members.items[selector].type;
    TRY(begin(in, field, value_variant(later_name ? later_name : name, schema_name(in->schema, held))));
    const bool is_wire_object = later_name && schema_type(in->schema, held)->kind == VALUE_WEAK_OBJECT;
    in->met_wire_object |= is_wire_object;
    if (is_wire_object && !in->wire_objects_have_index)
        TRY(put(in, NULL, value_asset(VALUE_WEAK_OBJECT, "", "")));
    else
        TRY(mps_read(in, NULL, held));
    return end(in);
}

static Err read_enum(MpsReader *in, const char *field, TypeId id)
{
    const Type *type = schema_type(in->schema, id);
    const int64_t number = msgpack_read_integer(&in->reader);
    const size_t count = type->members.count;
    size_t row =
        (uint64_t)number < count && type->members.items[number].number == number ? (size_t)number : 0;
    while (row < count && type->members.items[row].number != number)
        row++;
    const char *entry = row < count ? names_at(&type->member_names, row) : "";
    return put(in, field, value_enum(schema_name(in->schema, id), entry, number));
}

static Err read_asset(MpsReader *in, const char *field, ValueKind kind)
{
    const int64_t row = msgpack_read_integer(&in->reader);
    if (row < 0 || !in->out || (kind == VALUE_WEAK_OBJECT && in->schema->generation == 3))
        return put(in, field, value_asset(kind, "", ""));
    const Tables *tables = in->links->tables;
    if (row >= names_count(&tables->asset_names))
        return error_set(in->error, ERR_CORRUPT, "a value names asset %lld, which is not listed",
                         (long long)row);
    return put(in, field,
               value_asset(kind, names_at(&tables->asset_types, (size_t)row),
                           names_at(&tables->asset_names, (size_t)row)));
}

static Err read_dynamic_type(MpsReader *in, TypeId *out)
{
    size_t row;
    TRY(read_index(in, in->schema->dynamic.count, "the list of types", &row));
    *out = in->schema->dynamic.items[row];
    return ERR_NONE;
}

static Err read_dynamic(MpsReader *in, const char *field, TypeId id)
{
    const ValueKind role = schema_type(in->schema, id)->role;
    TypeId first, second;
    TRY(read_dynamic_type(in, &first));
    TRY(begin(in, field, (Value){.kind = VALUE_DYNAMIC, .type = schema_name(in->schema, id)}));
    if (role == VALUE_MAP) {
        TRY(read_dynamic_type(in, &second));
        TRY(read_map(in, NULL, first, second));
    } else if (role == VALUE_ARRAY) {
        TRY(read_array(in, NULL, first, msgpack_read_array(&in->reader)));
    } else if (schema_type(in->schema, first)->kind == VALUE_ENUM) {
        TRY(read_enum(in, NULL, first));
    } else {
        return error_set(in->error, ERR_CORRUPT, "%s is not an enum", schema_name(in->schema, first));
    }
    return end(in);
}

static Value reference_of(const Links *links, ValueKind kind, Value stored)
{
    Value made = {.kind = kind, .text = ""};
    if (kind == VALUE_COMPONENT) {
        const Names *types = &links->tables->names[TABLE_COMPONENT_TYPES];
        const uint64_t type = (uint64_t)value_as_integer(value_field(stored, "ComponentTypeIndex"));
        made.text = type < names_count(types) ? names_at(types, type) : "";
        const Value brick = value_field(stored, "Brick");
        made.integer = brick.kind == VALUE_BRICK ? brick.integer : 0;
        return made;
    }
    RowRef ref = {.chunk.grid = (GridId)value_as_integer(value_field(stored, "GridPersistentIndex")),
                  .row = (uint32_t)value_as_integer(value_field(stored, "BrickIndexInChunk"))};
    for (int axis = 0; axis < 3; axis++) {
        const char name[] = {(char)('X' + axis), 0};
        ref.chunk.index.axis[axis] =
            (int32_t)value_as_integer(value_field(value_field(stored, "ChunkIndex"), name));
    }
    if (chunk_key_equal(ref.chunk, (ChunkKey){0}))
        ref.chunk = links->here;
    made.integer = links->brick_at ? links->brick_at(links->context, ref) : 0;
    return made;
}

// Rows change from save to save, so in memory a reference is the brick's id.
static Err read_reference(MpsReader *in, const char *field, TypeId id, ValueKind kind)
{
    const TypeId layout = schema_find(in->schema, schema_reference_struct(kind));
    if (layout == MAP_NONE || schema_type(in->schema, layout)->kind != VALUE_STRUCT)
        return error_set(in->error, ERR_CORRUPT, "%s is not a struct", schema_reference_struct(kind));
    if (!in->out)
        return read_struct(in, field, layout);
    ValueWriter stored = {0}, *out = in->out;
    in->out = &stored;
    Err result = read_struct(in, NULL, layout);
    in->out = out;
    if (!result) {
        Value reference = reference_of(in->links, kind, value_of_bytes(buffer_bytes(&stored.bytes)));
        reference.type = schema_name(in->schema, id);
        result = put(in, field, reference);
    }
    array_free(&stored.bytes);
    return result;
}

Err mps_read(MpsReader *in, const char *field, TypeId id)
{
    const Type *type = schema_type(in->schema, id);
    if (!type->is_defined)
        return error_set(in->error, ERR_CORRUPT, "the schema lacks the type %s", schema_name(in->schema, id));
    TRY(spend(in));
    switch (type->kind) {
    case VALUE_NONE:
        return put(in, field, (Value){.kind = VALUE_NONE});
    case VALUE_BOOL:
        return put(in, field, value_bool(msgpack_read_bool(&in->reader)));
    case VALUE_F32:
    case VALUE_F64:
        return put(in, field, value_real(type->kind, msgpack_read_real(&in->reader)));
    case VALUE_TEXT:
    case VALUE_PATH: {
        const Bytes text = msgpack_read_text(&in->reader);
        return put(
            in, field,
            (Value){.kind = type->kind, .text = (const char *)text.data, .count = (uint32_t)text.size});
    }
    case VALUE_OBJECT:
    case VALUE_CLASS:
    case VALUE_WEAK_OBJECT:
        return read_asset(in, field, type->kind);
    case VALUE_BRICK:
    case VALUE_COMPONENT:
        return read_reference(in, field, id, type->kind);
    case VALUE_ENUM:
        return read_enum(in, field, id);
    case VALUE_STRUCT:
        return type->role ? read_reference(in, field, id, type->role) : read_struct(in, field, id);
    case VALUE_VARIANT:
        return read_variant(in, field, id);
    case VALUE_DYNAMIC:
        return read_dynamic(in, field, id);
    default:
        return put(in, field, value_integer(type->kind, msgpack_read_integer(&in->reader)));
    }
}
