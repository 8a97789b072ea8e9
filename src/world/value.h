// world/value.h: the data of components and entities: a struct of named, typed values, packed in a Blob.
//
// A blob needs nothing else to be understood: fields, enum entries and assets are all named in it. The same
// values in the same order always give the same bytes. Saves and packets hold these bytes, so the numbers of
// the kinds and the encoding (see value.c) never change.
//
//     ValueWriter writer = {0};
//     value_begin(&writer, NULL, value_struct("Lamp"));
//     value_put(&writer, "Brightness", value_real(VALUE_F32, 20));
//     value_end(&writer);
//     Blob *blob = value_finish(&writer);
//     double brightness = value_as_real(value_field(value_of(blob), "Brightness"));
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "base/map.h"
#include "world/brick.h"
#include "world/limits.h"

// Each comment says which members of a Value the kind uses.
typedef enum {
    VALUE_NONE, // also what a failed look-up gives
    VALUE_BOOL, // integer
    VALUE_U8,   // integer, down to VALUE_I64. A u64 keeps its bits
    VALUE_U16,
    VALUE_U32,
    VALUE_U64,
    VALUE_I8,
    VALUE_I16,
    VALUE_I32,
    VALUE_I64,
    VALUE_F32,         // real
    VALUE_F64,         // real
    VALUE_TEXT,        // text, and count bytes of it
    VALUE_PATH,        // the same: a file of the save's own tree
    VALUE_OBJECT,      // an asset's type, and its name in text. Both are empty for none
    VALUE_CLASS,       // the same
    VALUE_WEAK_OBJECT, // the same
    VALUE_BRICK,       // integer: a BrickId, or zero. type: what files call such a reference
    VALUE_COMPONENT,   // the same, with the component's type in text
    VALUE_ENUM,        // type, integer, and the entry's name in text, which is empty if it has none
    VALUE_STRUCT,      // type; its items have field names
    VALUE_VARIANT,     // type; one item, and in text the name of that item's type
    VALUE_DYNAMIC,     // type; one item: an enum, array or map whose type no schema fixes
    VALUE_ARRAY,       // type of the items
    VALUE_MAP,         // type of the values, and of the keys in text; items alternate key and value
    VALUE_KIND_COUNT,
} ValueKind;

// A view: it borrows its texts and items. In one that was read from a blob, no text is NULL.
typedef struct {
    ValueKind kind;
    uint32_t count;    // of items, or of a text's bytes
    const char *field; // its name in the struct that it was read from
    const char *type, *text;
    int64_t integer;
    double real;
    Bytes items;
} Value;

static inline bool value_kind_is_integer(ValueKind kind)
{
    return kind >= VALUE_U8 && kind <= VALUE_I64;
}

static inline bool value_kind_is_real(ValueKind kind)
{
    return kind == VALUE_F32 || kind == VALUE_F64;
}

static inline bool value_kind_is_asset(ValueKind kind)
{
    return kind >= VALUE_OBJECT && kind <= VALUE_WEAK_OBJECT;
}

static inline bool value_kind_has_items(ValueKind kind)
{
    return kind >= VALUE_STRUCT;
}

// Reading. The blob must have been written here, or have passed value_check().

Value value_of(const Blob *blob); // VALUE_NONE for NULL
Value value_of_bytes(Bytes bytes);

typedef struct {
    Reader reader;
    bool has_fields;
} ValueWalk;

// Value item; for (ValueWalk walk = value_walk(parent); value_next(&walk, &item);) ...
ValueWalk value_walk(Value parent);
bool value_next(ValueWalk *walk, Value *item);

Value value_field(Value parent, const char *name); // VALUE_NONE when absent
Value value_unwrap(Value value);                   // what a variant or dynamic value holds; else itself
// Of any number, bool or enum, wrapped or not; zero for the rest. Reals are cut toward zero and clamped.
double value_as_real(Value value);
int64_t value_as_integer(Value value);
const char *value_type_name(Value value); // as schemas spell it: "f32", "Color". Empty for arrays and maps

// Accepts exactly what a ValueWriter can yield with a struct outermost, and no bytes at all.
MUST_USE Err value_check(Bytes bytes, Error *error);

// Making values. Names are at most LIMIT_NAME_BYTES long.

Value value_bool(bool value);
Value value_integer(ValueKind kind, int64_t value); // wraps to the kind's range
Value value_real(ValueKind kind, double value);
Value value_text(const char *text);
Value value_asset(ValueKind kind, const char *type, const char *name); // an empty name is none
Value value_enum(const char *type, const char *entry, int64_t number);
// Heads for value_begin().
Value value_struct(const char *type);
Value value_variant(const char *type, const char *held_type);
Value value_array(const char *item_type);
Value value_map(const char *key_type, const char *value_type);

// All zero is ready.
typedef struct {
    Buffer bytes;
    uint32_t depth; // at most LIMIT_NESTING
    struct {
        size_t start;
        uint32_t count;
        bool has_fields;
    } open[LIMIT_NESTING];
} ValueWriter;

// `field` counts only directly inside a struct. A value that was read is copied with its items.
void value_put(ValueWriter *writer, const char *field, Value value);
void value_begin(ValueWriter *writer, const char *field, Value head);
void value_end(ValueWriter *writer);
Blob *value_finish(ValueWriter *writer); // frees the writer's memory
void value_restart(ValueWriter *writer); // empties it and keeps its memory

// The game's small structs.
void value_put_color(ValueWriter *writer, const char *field, Rgb color, uint8_t alpha);
void value_put_rotator(ValueWriter *writer, const char *field, ValueKind real,
                       const double pitch_yaw_roll[3]);
void value_put_vector(ValueWriter *writer, const char *field, ValueKind number,
                      const double xyz[3]); // or i32

// References to bricks, which few blobs hold.

bool value_has_references(const Blob *blob); // takes constant time
// A copy in which each id, zero too, is replaced, in the order of the bytes.
Blob *value_renumber(Bytes bytes, BrickId (*replace)(void *context, BrickId id), void *context);

// Gives equal data one blob. All zero is empty.
typedef struct {
    ARRAY(Blob *) blobs;
    Map by_hash;
    size_t bytes; // of all blobs in it
} BlobPool;

Blob *blob_pool_share(BlobPool *pool, Bytes bytes); // borrowed from the pool
void blob_pool_free(BlobPool *pool);
