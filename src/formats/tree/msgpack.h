// formats/tree/msgpack.h: MessagePack markers. Writers choose them as the game does, byte for byte.
//
// A .mps file is a bare run of markers that only a schema can group, which is why no library reads it.
// A marker of the wrong sort yields zero and latches `failed`, like a short read.
#pragma once

#include "base/bytes.h"

enum { MSGPACK_NIL = 0xc0 };

int msgpack_peek(const Reader *reader); // the next byte; -1 at the end
bool msgpack_is_map(int marker);
bool msgpack_is_array(int marker);

int64_t msgpack_read_long_integer(Reader *reader);
double msgpack_read_real(Reader *reader); // or an integer
bool msgpack_read_bool(Reader *reader);
Bytes msgpack_read_text(Reader *reader);
Bytes msgpack_read_bin(Reader *reader); // nil is empty
uint32_t msgpack_read_array(Reader *reader);
uint32_t msgpack_read_map(Reader *reader);

// A u64 keeps its bits.
static inline int64_t msgpack_read_integer(Reader *reader)
{
    return reader->at < reader->end && *reader->at < 0x80 ? *reader->at++ : msgpack_read_long_integer(reader);
}

void msgpack_write_unsigned(Buffer *out, uint64_t value);
void msgpack_write_integer(Buffer *out, int64_t value);
void msgpack_write_f32(Buffer *out, float value);
void msgpack_write_f64(Buffer *out, double value);
void msgpack_write_bool(Buffer *out, bool value);
void msgpack_write_text(Buffer *out, Bytes text);
void msgpack_write_name(Buffer *out, const char *text);
void msgpack_write_array(Buffer *out, size_t count);
void msgpack_write_map(Buffer *out, size_t count);
// Returns zeroed bytes to fill in before the next write.
uint8_t *msgpack_extend_bin(Buffer *out, size_t size);
