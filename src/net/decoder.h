// net/decoder.h: strict reading of a message's fields, and the writing that matches.
#pragma once

#include "base/bytes.h"
#include "base/color.h"
#include "base/error.h"
#include "base/vector.h"

// The first fault is kept, and all later reads yield zero, so one check at the end suffices.
typedef struct {
    Reader reader;
    Error fault;
} Decoder;

static inline bool decoder_ok(const Decoder *decoder)
{
    return !decoder->reader.failed;
}

// Unless `holds`, fails with "WHAT is not valid". Returns whether all is still well.
bool decoder_require(Decoder *decoder, bool holds, const char *what);
// Fails with `cause` unless `result` is ERR_NONE.
bool decoder_adopt(Decoder *decoder, Err result, const Error *cause);
// Also refuses bytes that are left over.
MUST_USE Err decoder_finish(Decoder *decoder, Error *error);

// A varint.
static inline uint32_t decode_number(Decoder *decoder, uint32_t most, const char *what)
{
    const uint64_t value = read_varint(&decoder->reader);
    return value <= most || decoder_require(decoder, false, what) ? (uint32_t)value : 0;
}

// Zigzag: 0, -1, 1, -2 and so on, so that small numbers of either sign are short.
static inline uint32_t fold_signed(int32_t value)
{
    return value < 0 ? ~((uint32_t)value << 1) : (uint32_t)value << 1;
}

static inline int32_t unfold_signed(uint32_t folded)
{
    return folded & 1 ? -(int32_t)(folded / 2) - 1 : (int32_t)(folded / 2);
}

// Within +-limit.
static inline int32_t decode_signed(Decoder *decoder, int32_t limit, const char *what)
{
    return unfold_signed(decode_number(decoder, 2 * (uint32_t)limit, what));
}

// Of items that take at least `item_bytes` each, so it is safe to allocate for them.
uint32_t decode_count(Decoder *decoder, size_t item_bytes, uint32_t most, const char *what);
float decode_float(Decoder *decoder, float limit, const char *what); // within +-limit
Vec3 decode_vec3(Decoder *decoder, float limit, const char *what);
Pose decode_pose(Decoder *decoder, const char *what);
bool decode_bool(Decoder *decoder, const char *what);
Int3 decode_int3(Decoder *decoder, int32_t limit, const char *what);
Rgb decode_rgb(Decoder *decoder);
Bytes decode_bytes(Decoder *decoder, uint32_t most, const char *what); // borrowed from the input
// Holds no NUL. Never NULL; the caller frees it.
char *decode_text(Decoder *decoder, uint32_t most_bytes, const char *what);
// The same, for people to read: it holds no control character or broken UTF-8.
char *decode_printable(Decoder *decoder, uint32_t most_bytes, const char *what);
void decode_printable_into(Decoder *decoder, char *out, size_t size, const char *what);

void encode_signed(Buffer *out, int32_t value);
void encode_vec3(Buffer *out, Vec3 value);
void encode_pose(Buffer *out, Pose pose);
void encode_bytes(Buffer *out, Bytes bytes); // with their count
void encode_text(Buffer *out, const char *text);
void encode_printable(Buffer *out, const char *text, size_t most_bytes); // makes it so. NULL is empty
void encode_int3(Buffer *out, Int3 value);
void encode_rgb(Buffer *out, Rgb color);
