#include "base/bytes.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are copied as they lie in memory");

bool bytes_equal(Bytes a, Bytes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

Reader reader_of(Bytes bytes)
{
    static const uint8_t nothing[1];
    const uint8_t *data = bytes.size ? bytes.data : nothing;
    return (Reader){.at = data, .end = data + bytes.size};
}

size_t reader_left(const Reader *reader)
{
    return (size_t)(reader->end - reader->at);
}

Bytes read_bytes(Reader *reader, size_t size)
{
    if (size > reader_left(reader)) {
        reader->failed = true;
        reader->at = reader->end;
        return (Bytes){reader->at, 0};
    }
    reader->at += size;
    return (Bytes){reader->at - size, size};
}

Bytes buffer_bytes(const Buffer *buffer)
{
    return (Bytes){buffer->items, buffer->count};
}

void write_bytes(Buffer *buffer, const void *data, size_t size)
{
    if (size)
        memcpy(buffer_extend(buffer, size), data, size);
}

#define DEFINE_NUMBER(name, Type) \
    Type read_##name(Reader *reader) \
    { \
        Type value = 0; \
        const Bytes bytes = read_bytes(reader, sizeof value); \
        if (bytes.size) \
            memcpy(&value, bytes.data, sizeof value); \
        return value; \
    } \
    void write_##name(Buffer *buffer, Type value) \
    { \
        memcpy(buffer_extend(buffer, sizeof value), &value, sizeof value); \
    }

DEFINE_NUMBER(u8, uint8_t)
DEFINE_NUMBER(u16, uint16_t)
DEFINE_NUMBER(u32, uint32_t)
DEFINE_NUMBER(i32, int32_t)
DEFINE_NUMBER(u64, uint64_t)
DEFINE_NUMBER(f32, float)
DEFINE_NUMBER(f64, double)

Blob *blob_create(Bytes bytes)
{
    if (!bytes.size)
        return NULL;
    Blob *blob = mem_resize(NULL, 1, sizeof *blob + bytes.size);
    atomic_init(&blob->references, 1);
    blob->size = bytes.size;
    memcpy(blob->data, bytes.data, bytes.size);
    return blob;
}

Blob *blob_retain(Blob *blob)
{
    if (blob)
        atomic_fetch_add(&blob->references, 1);
    return blob;
}

void blob_release(Blob *blob)
{
    if (blob && atomic_fetch_sub(&blob->references, 1) == 1)
        free(blob);
}

Bytes blob_bytes(const Blob *blob)
{
    return blob ? (Bytes){blob->data, blob->size} : (Bytes){0};
}
