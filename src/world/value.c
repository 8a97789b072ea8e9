// A blob is a byte that says whether it holds references, and then one value. A value is its kind, in a byte,
// and then the parts that its row below lists, in the order of their bits. In a struct each item follows its
// name. Names end with a zero byte.
#include "world/value.h"

#include "base/hash.h"

#include <assert.h>
#include <string.h>

enum {
    PART_TYPE = 1 << 0,    // a name
    PART_LABEL = 1 << 1,   // a name, in Value.text
    PART_INTEGER = 1 << 2, // a zigzag varint
    PART_F32 = 1 << 3,
    PART_F64 = 1 << 4,
    PART_TEXT = 1 << 5,  // a varint size, the bytes, a zero byte
    PART_ID = 1 << 6,    // a u32, so that it can be replaced in place
    PART_ITEMS = 1 << 7, // a u32 count, a u32 size, the items
};

static const struct {
    const char *name;
    uint8_t parts;
} kinds[VALUE_KIND_COUNT] = {
    [VALUE_NONE] = {"nil", 0},
    [VALUE_BOOL] = {"bool", PART_INTEGER},
    [VALUE_U8] = {"u8", PART_INTEGER},
    [VALUE_U16] = {"u16", PART_INTEGER},
    [VALUE_U32] = {"u32", PART_INTEGER},
    [VALUE_U64] = {"u64", PART_INTEGER},
    [VALUE_I8] = {"i8", PART_INTEGER},
    [VALUE_I16] = {"i16", PART_INTEGER},
    [VALUE_I32] = {"i32", PART_INTEGER},
    [VALUE_I64] = {"i64", PART_INTEGER},
    [VALUE_F32] = {"f32", PART_F32},
    [VALUE_F64] = {"f64", PART_F64},
    [VALUE_TEXT] = {"str", PART_TEXT},
    [VALUE_PATH] = {"bundle_path_ref", PART_TEXT},
    [VALUE_OBJECT] = {"object", PART_TYPE | PART_LABEL},
    [VALUE_CLASS] = {"class", PART_TYPE | PART_LABEL},
    [VALUE_WEAK_OBJECT] = {"weak_object", PART_TYPE | PART_LABEL},
    [VALUE_BRICK] = {NULL, PART_TYPE | PART_ID},
    [VALUE_COMPONENT] = {NULL, PART_TYPE | PART_LABEL | PART_ID},
    [VALUE_ENUM] = {NULL, PART_TYPE | PART_LABEL | PART_INTEGER},
    [VALUE_STRUCT] = {NULL, PART_TYPE | PART_ITEMS},
    [VALUE_VARIANT] = {NULL, PART_TYPE | PART_LABEL | PART_ITEMS},
    [VALUE_DYNAMIC] = {NULL, PART_TYPE | PART_ITEMS},
    [VALUE_ARRAY] = {"", PART_TYPE | PART_ITEMS},
    [VALUE_MAP] = {"", PART_TYPE | PART_LABEL | PART_ITEMS},
};

static Value blank(ValueKind kind, const char *type, const char *text)
{
    return (Value){.kind = kind, .field = "", .type = type, .text = text};
}

static const char *read_name(Reader *reader)
{
    const size_t left = reader_left(reader);
    const uint8_t *end = memchr(reader->at, 0, left <= LIMIT_NAME_BYTES ? left : LIMIT_NAME_BYTES + 1);
    const Bytes name = read_bytes(reader, end ? (size_t)(end - reader->at) + 1 : SIZE_MAX);
    return name.size ? (const char *)name.data : "";
}

static void read_text(Reader *reader, Value *value)
{
    const uint64_t size = read_varint(reader);
    const Bytes text = read_bytes(reader, size < UINT32_MAX ? size + 1 : SIZE_MAX);
    if (text.size && text.data[size] == 0) {
        value->text = (const char *)text.data;
        value->count = (uint32_t)size;
    } else {
        reader->failed = true;
    }
}

static Value read_value(Reader *reader)
{
    const uint8_t kind = read_u8(reader);
    reader->failed |= kind >= VALUE_KIND_COUNT;
    Value value = blank(reader->failed ? VALUE_NONE : (ValueKind)kind, "", "");
    const uint8_t parts = kinds[value.kind].parts;
    if (parts & PART_TYPE)
        value.type = read_name(reader);
    if (parts & PART_LABEL)
        value.text = read_name(reader);
    if (parts & PART_INTEGER) {
        const uint64_t zigzag = read_varint(reader);
        value.integer = (int64_t)(zigzag >> 1) ^ -(int64_t)(zigzag & 1);
    }
    if (parts & (PART_F32 | PART_F64))
        value.real = parts & PART_F32 ? read_f32(reader) : read_f64(reader);
    if (parts & PART_TEXT)
        read_text(reader, &value);
    if (parts & PART_ID)
        value.integer = read_u32(reader);
    if (parts & PART_ITEMS) {
        value.count = read_u32(reader);
        value.items = read_bytes(reader, read_u32(reader));
    }
    return value;
}

Value value_of_bytes(Bytes bytes)
{
    Reader reader = reader_of(bytes);
    read_u8(&reader);
    return read_value(&reader);
}

Value value_of(const Blob *blob)
{
    return value_of_bytes(blob_bytes(blob));
}

ValueWalk value_walk(Value parent)
{
    return (ValueWalk){reader_of(parent.items), parent.kind == VALUE_STRUCT};
}

bool value_next(ValueWalk *walk, Value *item)
{
    if (!reader_left(&walk->reader))
        return false;
    const char *field = walk->has_fields ? read_name(&walk->reader) : "";
    *item = read_value(&walk->reader);
    item->field = field;
    return !walk->reader.failed;
}

Value value_field(Value parent, const char *name)
{
    Value item;
    for (ValueWalk walk = value_walk(parent); walk.has_fields && value_next(&walk, &item);)
        if (strcmp(item.field, name) == 0)
            return item;
    return blank(VALUE_NONE, "", "");
}

Value value_unwrap(Value value)
{
    while (value.kind == VALUE_VARIANT || value.kind == VALUE_DYNAMIC) {
        Reader reader = reader_of(value.items);
        value = read_value(&reader);
    }
    return value;
}

double value_as_real(Value value)
{
    value = value_unwrap(value);
    if (value_kind_is_real(value.kind))
        return value.real;
    return value.kind == VALUE_U64 ? (double)(uint64_t)value.integer : (double)value_as_integer(value);
}

int64_t value_as_integer(Value value)
{
    value = value_unwrap(value);
    if (!value_kind_is_real(value.kind))
        return kinds[value.kind].parts & PART_INTEGER ? value.integer : 0;
    if (fabs(value.real) < 0x1p63)
        return (int64_t)value.real;
    return isnan(value.real) ? 0 : value.real < 0 ? INT64_MIN : INT64_MAX;
}

const char *value_type_name(Value value)
{
    return kinds[value.kind].name ? kinds[value.kind].name : value.type;
}

Value value_bool(bool value)
{
    return value_integer(VALUE_BOOL, value);
}

static int64_t wrapped(ValueKind kind, int64_t value)
{
    switch (kind) {
    case VALUE_BOOL:
        return value != 0;
    case VALUE_U8:
        return (uint8_t)value;
    case VALUE_U16:
        return (uint16_t)value;
    case VALUE_U32:
        return (uint32_t)value;
    case VALUE_I8:
        return (int8_t)value;
    case VALUE_I16:
        return (int16_t)value;
    case VALUE_I32:
        return (int32_t)value;
    default:
        return value;
    }
}

Value value_integer(ValueKind kind, int64_t value)
{
    Value made = blank(kind, "", "");
    made.integer = wrapped(kind, value);
    return made;
}

Value value_real(ValueKind kind, double value)
{
    Value made = blank(kind, "", "");
    made.real = kind == VALUE_F32 ? (float)value : value;
    return made;
}

Value value_text(const char *text)
{
    Value made = blank(VALUE_TEXT, "", text);
    made.count = (uint32_t)strlen(text);
    return made;
}

Value value_asset(ValueKind kind, const char *type, const char *name)
{
    return blank(kind, *name ? type : "", name);
}

Value value_enum(const char *type, const char *entry, int64_t number)
{
    Value made = blank(VALUE_ENUM, type, entry);
    made.integer = number;
    return made;
}

Value value_struct(const char *type)
{
    return blank(VALUE_STRUCT, type, "");
}

Value value_variant(const char *type, const char *held_type)
{
    return blank(VALUE_VARIANT, type, held_type);
}

Value value_array(const char *item_type)
{
    return blank(VALUE_ARRAY, item_type, "");
}

Value value_map(const char *key_type, const char *value_type)
{
    return blank(VALUE_MAP, value_type, key_type);
}

static void write_name(Buffer *bytes, const char *name)
{
    const size_t size = strlen(name);
    assert(size <= LIMIT_NAME_BYTES);
    write_bytes(bytes, name, size + 1);
}

// All but the items.
static void write_head(ValueWriter *writer, const char *field, const Value *value)
{
    Buffer *bytes = &writer->bytes;
    const uint8_t parts = kinds[value->kind].parts;
    if (writer->depth == 0) {
        assert(bytes->count == 0);
        write_u8(bytes, 0);
    } else {
        writer->open[writer->depth - 1].count++;
        if (writer->open[writer->depth - 1].has_fields)
            write_name(bytes, field);
    }
    write_u8(bytes, (uint8_t)value->kind);
    if (parts & PART_TYPE)
        write_name(bytes, value->type);
    if (parts & PART_LABEL)
        write_name(bytes, value->text);
    if (parts & PART_INTEGER) {
        const int64_t integer = wrapped(value->kind, value->integer);
        write_varint(bytes, (uint64_t)integer << 1 ^ (integer < 0 ? UINT64_MAX : 0));
    }
    if (parts & PART_F32)
        write_f32(bytes, (float)value->real);
    if (parts & PART_F64)
        write_f64(bytes, value->real);
    if (parts & PART_TEXT) {
        write_varint(bytes, value->count);
        write_bytes(bytes, value->text, value->count);
        write_u8(bytes, 0);
    }
    if (parts & PART_ID) {
        write_u32(bytes, (uint32_t)value->integer);
        bytes->items[0] = 1;
    }
}

void value_begin(ValueWriter *writer, const char *field, Value head)
{
    assert(value_kind_has_items(head.kind) && writer->depth < LIMIT_NESTING);
    write_head(writer, field, &head);
    write_u64(&writer->bytes, 0);
    writer->open[writer->depth].start = writer->bytes.count;
    writer->open[writer->depth].count = 0;
    writer->open[writer->depth++].has_fields = head.kind == VALUE_STRUCT;
}

void value_end(ValueWriter *writer)
{
    assert(writer->depth > 0);
    const size_t start = writer->open[--writer->depth].start;
    const uint32_t sizes[2] = {writer->open[writer->depth].count, (uint32_t)(writer->bytes.count - start)};
    memcpy(writer->bytes.items + start - sizeof sizes, sizes, sizeof sizes);
}

void value_put(ValueWriter *writer, const char *field, Value value)
{
    if (!value_kind_has_items(value.kind)) {
        write_head(writer, field, &value);
        return;
    }
    value_begin(writer, field, value);
    Value item;
    for (ValueWalk walk = value_walk(value); value_next(&walk, &item);)
        value_put(writer, item.field, item);
    value_end(writer);
}

void value_restart(ValueWriter *writer)
{
    writer->bytes.count = 0;
    writer->depth = 0;
}

Blob *value_finish(ValueWriter *writer)
{
    assert(writer->depth == 0);
    Blob *blob = blob_create(buffer_bytes(&writer->bytes));
    array_free(&writer->bytes);
    return blob;
}

static void put_numbers(ValueWriter *writer, const char *field, const char *type, ValueKind kind,
                        const char *const *names, const double *numbers)
{
    value_begin(writer, field, value_struct(type));
    for (size_t i = 0; names[i]; i++) {
        const Value real = value_real(value_kind_is_real(kind) ? kind : VALUE_F64, numbers[i]);
        value_put(writer, names[i], real.kind == kind ? real : value_integer(kind, value_as_integer(real)));
    }
    value_end(writer);
}

void value_put_color(ValueWriter *writer, const char *field, Rgb color, uint8_t alpha)
{
    put_numbers(writer, field, "Color", VALUE_U8, (const char *const[]){"B", "G", "R", "A", NULL},
                (const double[]){color.b, color.g, color.r, alpha});
}

void value_put_rotator(ValueWriter *writer, const char *field, ValueKind real, const double pitch_yaw_roll[3])
{
    put_numbers(writer, field, real == VALUE_F32 ? "Rotator3f" : "Rotator", real,
                (const char *const[]){"Pitch", "Yaw", "Roll", NULL}, pitch_yaw_roll);
}

void value_put_vector(ValueWriter *writer, const char *field, ValueKind number, const double xyz[3])
{
    const char *type = number == VALUE_F32 ? "Vector3f" : number == VALUE_F64 ? "Vector" : "IntVector";
    put_numbers(writer, field, type, number, (const char *const[]){"X", "Y", "Z", NULL}, xyz);
}

static bool is_well_formed(Value value, uint32_t depth)
{
    if (!value_kind_has_items(value.kind))
        return !value_kind_is_asset(value.kind) || *value.text || !*value.type;
    const bool holds_one = value.kind == VALUE_VARIANT || value.kind == VALUE_DYNAMIC;
    if (depth == LIMIT_NESTING || (holds_one && value.count != 1) ||
        (value.kind == VALUE_MAP && value.count % 2))
        return false;
    ValueWalk walk = value_walk(value);
    for (Value item; value_next(&walk, &item);)
        if (!is_well_formed(item, depth + 1))
            return false;
    return !walk.reader.failed;
}

Err value_check(Bytes bytes, Error *error)
{
    if (!bytes.size)
        return ERR_NONE;
    if (bytes.size > LIMIT_VALUE_BYTES)
        return error_set(error, ERR_LIMIT, "component data is larger than %d MiB", LIMIT_VALUE_BYTES >> 20);
    const Value value = value_of_bytes(bytes);
    bool is_good = value.kind == VALUE_STRUCT && is_well_formed(value, 0);
    if (is_good) { // Writing it again settles counts, ranges, the shortest forms and the end.
        ValueWriter writer = {0};
        value_put(&writer, NULL, value);
        is_good = bytes_equal(bytes, buffer_bytes(&writer.bytes));
        array_free(&writer.bytes);
    }
    return is_good ? ERR_NONE : error_set(error, ERR_CORRUPT, "component data is malformed");
}

bool value_has_references(const Blob *blob)
{
    return blob && blob->data[0];
}

static void renumber(Blob *blob, Value parent, BrickId (*replace)(void *, BrickId), void *context)
{
    Value item;
    for (ValueWalk walk = value_walk(parent); value_next(&walk, &item);) {
        if (kinds[item.kind].parts & PART_ID) {
            const BrickId id = replace(context, (BrickId)item.integer);
            memcpy(blob->data + (walk.reader.at - blob->data) - sizeof id, &id, sizeof id);
        }
        renumber(blob, item, replace, context);
    }
}

Blob *value_renumber(Bytes bytes, BrickId (*replace)(void *context, BrickId id), void *context)
{
    Blob *copy = blob_create(bytes);
    if (value_has_references(copy))
        renumber(copy, value_of(copy), replace, context);
    return copy;
}

Blob *blob_pool_share(BlobPool *pool, Bytes bytes)
{
    if (!bytes.size)
        return NULL;
    const uint64_t hash = hash_bytes(bytes.data, bytes.size);
    const uint32_t found = map_get(&pool->by_hash, hash);
    if (found != MAP_NONE && bytes_equal(bytes, blob_bytes(pool->blobs.items[found])))
        return pool->blobs.items[found];
    map_put(&pool->by_hash, hash, (uint32_t)pool->blobs.count);
    Blob *blob = blob_create(bytes);
    array_push(&pool->blobs, blob);
    pool->bytes += bytes.size;
    return blob;
}

void blob_pool_free(BlobPool *pool)
{
    for (size_t i = 0; i < pool->blobs.count; i++)
        blob_release(pool->blobs.items[i]);
    array_free(&pool->blobs);
    map_free(&pool->by_hash);
    pool->bytes = 0;
}
