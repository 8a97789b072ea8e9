#include "formats/tree/msgpack.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    FALSE_MARKER = 0xc2,
    TRUE_MARKER = 0xc3,
    F32_MARKER = 0xca,
    F64_MARKER = 0xcb,
    U8_MARKER = 0xcc, // then 16, 32 and 64 bits
    I8_MARKER = 0xd0, // likewise
    SMALL_NEGATIVE = 0xe0,
};

// How a length is written: added to `small` if below `small_count`, else after the marker for its width.
typedef struct {
    uint8_t small, small_count;
    uint8_t wide[3]; // for 1, 2 and 4 bytes; zero: there is none
} Length;

static const Length text_length = {0xa0, 32, {0xd9, 0xda, 0xdb}};
static const Length bin_length = {0, 0, {0xc4, 0xc5, 0xc6}};
static const Length array_length = {0x90, 16, {0, 0xdc, 0xdd}};
static const Length map_length = {0x80, 16, {0, 0xde, 0xdf}};

int msgpack_peek(const Reader *reader)
{
    return reader->at < reader->end ? *reader->at : -1;
}

static bool is_small(const Length *length, int marker)
{
    return marker >= length->small && marker < length->small + length->small_count;
}

// Zero if the marker is not one of its wide ones.
static unsigned width_of(const Length *length, int marker)
{
    for (unsigned i = 0; i < COUNT_OF(length->wide); i++)
        if (marker && marker == length->wide[i])
            return 1U << i;
    return 0;
}

bool msgpack_is_map(int marker)
{
    return is_small(&map_length, marker) || width_of(&map_length, marker);
}

bool msgpack_is_array(int marker)
{
    return is_small(&array_length, marker) || width_of(&array_length, marker);
}

static uint64_t read_big_endian(Reader *reader, unsigned width)
{
    const Bytes bytes = read_bytes(reader, width);
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size; i++)
        value = value << 8 | bytes.data[i];
    return value;
}

static uint32_t read_length(Reader *reader, const Length *length)
{
    const uint8_t marker = read_u8(reader);
    if (is_small(length, marker))
        return (uint32_t)(marker - length->small);
    const unsigned width = width_of(length, marker);
    reader->failed |= !width;
    return (uint32_t)read_big_endian(reader, width);
}

int64_t msgpack_read_long_integer(Reader *reader)
{
    const uint8_t marker = read_u8(reader);
    if (marker < 0x80 || marker >= SMALL_NEGATIVE)
        return (int8_t)marker;
    if (marker < U8_MARKER || marker > I8_MARKER + 3) {
        reader->failed = true;
        return 0;
    }
    const unsigned width = 1U << (marker & 3);
    const uint64_t bits = read_big_endian(reader, width);
    const uint64_t sign = marker >= I8_MARKER ? UINT64_C(1) << (8 * width - 1) : 0;
    return (int64_t)((bits ^ sign) - sign);
}

double msgpack_read_real(Reader *reader)
{
    const int marker = msgpack_peek(reader);
    if (marker != F32_MARKER && marker != F64_MARKER) {
        const int64_t whole = msgpack_read_integer(reader);
        return marker == U8_MARKER + 3 ? (double)(uint64_t)whole : (double)whole;
    }
    reader->at++;
    const uint64_t bits = read_big_endian(reader, marker == F32_MARKER ? 4 : 8);
    Reader little = reader_of((Bytes){(const uint8_t *)&bits, sizeof bits});
    return marker == F32_MARKER ? read_f32(&little) : read_f64(&little);
}

bool msgpack_read_bool(Reader *reader)
{
    const uint8_t marker = read_u8(reader);
    reader->failed |= marker != TRUE_MARKER && marker != FALSE_MARKER;
    return marker == TRUE_MARKER;
}

Bytes msgpack_read_text(Reader *reader)
{
    return read_bytes(reader, read_length(reader, &text_length));
}

Bytes msgpack_read_bin(Reader *reader)
{
    if (msgpack_peek(reader) == MSGPACK_NIL)
        return (Bytes){reader->at++, 0};
    return read_bytes(reader, read_length(reader, &bin_length));
}

uint32_t msgpack_read_array(Reader *reader)
{
    return read_length(reader, &array_length);
}

uint32_t msgpack_read_map(Reader *reader)
{
    return read_length(reader, &map_length);
}

static void write_marked(Buffer *out, unsigned marker, uint64_t value, unsigned width)
{
    uint8_t *bytes = buffer_extend(out, 1 + width);
    bytes[0] = (uint8_t)marker;
    for (; width; width--, value >>= 8)
        bytes[width] = (uint8_t)value;
}

// As a power of two: 0 for one byte, 3 for eight.
static unsigned width_for(uint64_t value)
{
    return value <= UINT8_MAX ? 0 : value <= UINT16_MAX ? 1 : value <= UINT32_MAX ? 2 : 3;
}

void msgpack_write_unsigned(Buffer *out, uint64_t value)
{
    if (value < 0x80)
        array_push(out, (uint8_t)value);
    else
        write_marked(out, U8_MARKER + width_for(value), value, 1U << width_for(value));
}

void msgpack_write_integer(Buffer *out, int64_t value)
{
    const uint64_t bits = (uint64_t)value;
    if (value >= 0)
        msgpack_write_unsigned(out, bits);
    else if (value >= -32)
        write_u8(out, (uint8_t)bits);
    else
        write_marked(out, I8_MARKER + width_for(~bits << 1), bits, 1U << width_for(~bits << 1));
}

// Minus zero is not: an integer would lose its sign.
static bool is_whole_between(double value, double below, double above)
{
    return value > below && value < above && value == floor(value) && (value != 0 || !signbit(value));
}

static void write_marked_f32(Buffer *out, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    write_marked(out, F32_MARKER, bits, sizeof bits);
}

void msgpack_write_f32(Buffer *out, float value)
{
    if (is_whole_between(value, INT16_MIN, UINT16_MAX))
        msgpack_write_integer(out, (int64_t)value);
    else
        write_marked_f32(out, value);
}

void msgpack_write_f64(Buffer *out, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    if (is_whole_between(value, INT32_MIN, UINT32_MAX))
        msgpack_write_integer(out, (int64_t)value);
    else if (isinf(value) || (fabs(value) <= FLT_MAX && (float)value == value))
        write_marked_f32(out, (float)value);
    else
        write_marked(out, F64_MARKER, bits, sizeof bits);
}

void msgpack_write_bool(Buffer *out, bool value)
{
    write_u8(out, value ? TRUE_MARKER : FALSE_MARKER);
}

static void write_length(Buffer *out, const Length *length, size_t value)
{
    const unsigned power = value <= UINT8_MAX && length->wide[0] ? 0 : value <= UINT16_MAX ? 1 : 2;
    if (value < length->small_count)
        write_u8(out, (uint8_t)(length->small + value));
    else
        write_marked(out, length->wide[power], value, 1U << power);
}

void msgpack_write_text(Buffer *out, Bytes text)
{
    write_length(out, &text_length, text.size);
    write_bytes(out, text.data, text.size);
}

void msgpack_write_name(Buffer *out, const char *text)
{
    msgpack_write_text(out, (Bytes){(const uint8_t *)text, strlen(text)});
}

void msgpack_write_array(Buffer *out, size_t count)
{
    write_length(out, &array_length, count);
}

void msgpack_write_map(Buffer *out, size_t count)
{
    write_length(out, &map_length, count);
}

uint8_t *msgpack_extend_bin(Buffer *out, size_t size)
{
    write_length(out, &bin_length, size);
    return memset(buffer_extend(out, size), 0, size);
}
