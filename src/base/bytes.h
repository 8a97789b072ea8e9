// base/bytes.h: reading and writing little-endian bytes, and sharing them.
#pragma once

#include "base/memory.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

// Borrowed bytes.
typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

bool bytes_equal(Bytes a, Bytes b);

// A short read yields zero and latches `failed`, so one check after a run of reads suffices.
typedef struct {
    const uint8_t *at, *end;
    bool failed;
} Reader;

Reader reader_of(Bytes bytes);
size_t reader_left(const Reader *reader);
Bytes read_bytes(Reader *reader, size_t size); // borrowed from the input; empty on failure
uint8_t read_u8(Reader *reader);
uint16_t read_u16(Reader *reader);
uint32_t read_u32(Reader *reader);
int32_t read_i32(Reader *reader);
uint64_t read_u64(Reader *reader);
float read_f32(Reader *reader);
double read_f64(Reader *reader);

// LEB128.
enum { VARINT_MAX_BYTES = 10 };
static inline uint64_t read_varint(Reader *reader)
{
    uint64_t value = 0;
    const uint8_t *at = reader->at;
    for (unsigned shift = 0; shift < 64 && at < reader->end; shift += 7) {
        const uint8_t byte = *at++;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            reader->at = at;
            return reader->failed ? 0 : value;
        }
    }
    reader->at = at;
    reader->failed = true;
    return 0;
}

// Returns its end.
static inline uint8_t *put_varint(uint8_t *at, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        *at++ = (uint8_t)(value | 0x80);
    *at = (uint8_t)value;
    return at + 1;
}

// Growable, owned bytes; array_free() it.
typedef ARRAY(uint8_t) Buffer;

Bytes buffer_bytes(const Buffer *buffer);

// Returns the new bytes, for the caller to fill.
static inline uint8_t *buffer_extend(Buffer *buffer, size_t size)
{
    array_reserve(buffer, buffer->count + size);
    buffer->count += size;
    return buffer->items + buffer->count - size;
}

void write_bytes(Buffer *buffer, const void *data, size_t size);
void write_u8(Buffer *buffer, uint8_t value);
void write_u16(Buffer *buffer, uint16_t value);
void write_u32(Buffer *buffer, uint32_t value);
void write_i32(Buffer *buffer, int32_t value);
void write_u64(Buffer *buffer, uint64_t value);
void write_f32(Buffer *buffer, float value);
void write_f64(Buffer *buffer, double value);

static inline void write_varint(Buffer *buffer, uint64_t value)
{
    const uint8_t *end = put_varint(buffer_extend(buffer, VARINT_MAX_BYTES), value);
    buffer->count = (size_t)(end - buffer->items);
}

// Immutable, reference-counted bytes that any thread may hold. NULL is the empty blob throughout.
typedef struct {
    atomic_uint references;
    size_t size;
    uint8_t data[];
} Blob;

Blob *blob_create(Bytes bytes);
Blob *blob_retain(Blob *blob);
void blob_release(Blob *blob);
Bytes blob_bytes(const Blob *blob);
