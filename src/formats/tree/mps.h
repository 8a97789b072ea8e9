// formats/tree/mps.h: turns the bytes of a .mps file into self-describing values, and back, by its schema.
#pragma once

#include "formats/tree/schema.h"
#include "formats/tree/tables.h"

typedef struct {
    GridId grid;
    Int3 index;
} ChunkKey;

uint64_t chunk_key_hash(ChunkKey key);

static inline bool chunk_key_equal(ChunkKey a, ChunkKey b)
{
    return a.grid == b.grid && int3_equal(a.index, b.index);
}

// How files name a brick.
typedef struct {
    ChunkKey chunk;
    uint32_t row;
} RowRef;

// What indices and references in the bytes stand for.
typedef struct {
    const Tables *tables;
    ChunkKey here; // the chunk that holds the value
    const void *context;
    // Either may be NULL, where there are no bricks.
    BrickId (*brick_at)(const void *context, RowRef ref); // zero: none
    bool (*row_of)(const void *context, BrickId id, RowRef *out);
} Links;

typedef struct {
    const Schema *schema;
    const Links *links; // may be NULL while `out` is
    Reader reader;
    ValueWriter *out; // NULL: values are only skipped
    Error *error;
    // Generation 1 wrote an object in a wire variant with its index in some builds, and without in others.
    bool wire_objects_have_index, met_wire_object;
    uint64_t values_left; // bounds the work, since an empty struct takes no bytes
    uint32_t depth;
} MpsReader;

// How many values a reader accepts in that many bytes, which hold that many structs.
uint64_t mps_value_allowance(size_t bytes, size_t structs);
MpsReader mps_reader(const Schema *schema, const Links *links, Bytes bytes, Error *error);
// After a failure `out` needs value_restart().
MUST_USE Err mps_read(MpsReader *in, const char *field, TypeId type);
MUST_USE Err mps_read_member(MpsReader *in, const char *field, const Member *member);
MUST_USE Err mps_expect_end(const MpsReader *in);

Value mps_flat_number(ValueKind kind, const uint8_t *bytes);

// Writes `value` as `type`, whatever it is. Fields are matched by name and numbers are converted. What is
// missing, or will not convert, comes from `defaults` or else is zero. Fails only if the type holds itself.
MUST_USE bool mps_write(const Schema *schema, const Links *links, TypeId type, Value value, Value defaults,
                        Buffer *out);
MUST_USE bool mps_write_member(const Schema *schema, const Links *links, const Member *member, Value value,
                               Buffer *out);
