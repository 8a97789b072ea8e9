// base/bits.h: streams of bits, which fill each byte from its lowest bit up.
#pragma once

#include "base/bytes.h"

#include <assert.h>
#include <string.h>

// Bits past the end read as zero, so one bits_overran() after a run of reads suffices.
typedef struct {
    Bytes bytes;
    size_t at; // in bits
} BitReader;

static inline bool bits_overran(const BitReader *reader)
{
    return reader->at > reader->bytes.size * 8;
}

static inline size_t bits_left(const BitReader *reader)
{
    return bits_overran(reader) ? 0 : reader->bytes.size * 8 - reader->at;
}

uint64_t bits_last_word(Bytes bytes, size_t first_byte); // for bits_peek()

// The next 57 bits, and perhaps more.
static inline uint64_t bits_peek(const BitReader *reader)
{
    const size_t byte = reader->at / 8;
    uint64_t word;
    if (__builtin_expect(byte + sizeof word <= reader->bytes.size, 1))
        memcpy(&word, reader->bytes.data + byte, sizeof word);
    else
        word = bits_last_word(reader->bytes, byte);
    return word >> reader->at % 8;
}

// `count` is 32 at most.
static inline uint32_t bits_read(BitReader *reader, unsigned count)
{
    const uint64_t value = bits_peek(reader) & ((UINT64_C(1) << count) - 1);
    reader->at += count;
    return (uint32_t)value;
}

static inline void bits_skip_to_byte(BitReader *reader)
{
    reader->at = (reader->at + 7) / 8 * 8;
}

// A number below `limit`. Its top bit is left out wherever setting it would reach the limit.
static inline uint32_t bits_read_ranged(BitReader *reader, uint32_t limit)
{
    if (limit < 2)
        return 0;
    const unsigned low_bits = 31 - (unsigned)__builtin_clz(limit - 1);
    const uint32_t word = (uint32_t)bits_peek(reader), top = 1U << low_bits, low = word & (top - 1);
    const bool has_top = low + top < limit;
    reader->at += low_bits + has_top;
    return has_top ? low | (word & top) : low;
}

// One to five groups, lowest first: a bit that says whether another follows, then seven of the value.
static inline uint32_t bits_read_packed(BitReader *reader)
{
    // Neighbouring numbers are mostly as long as each other, so branches beat computing the length.
    const uint64_t word = bits_peek(reader);
    uint32_t value = 0;
#pragma GCC unroll 5
    for (unsigned group = 0; group < 5; group++) {
        value |= (uint32_t)(word >> (8 * group + 1) & 0x7f) << 7 * group;
        reader->at += 8;
        if (!(word >> 8 * group & 1))
            break;
    }
    return value;
}

// Packed: twice the magnitude, plus one unless it is negative.
static inline int32_t bits_read_signed(BitReader *reader)
{
    const uint32_t value = bits_read_packed(reader);
    return value & 1 ? (int32_t)(value >> 1) : -(int32_t)(value >> 1);
}

uint64_t bits_read_u64(BitReader *reader);
// From the next whole byte on. Borrowed from the input; empty if it overran.
Bytes bits_read_bytes(BitReader *reader, size_t size);

// Appends to `out`, which holds all that was written once bits_pad_to_byte() has been called.
typedef struct {
    Buffer *out;
    uint64_t pending;
    unsigned pending_count;
} BitWriter;

// `value` fits in `count` bits.
static inline void bits_write(BitWriter *writer, uint32_t value, unsigned count)
{
    assert(count <= 32 && (uint64_t)value >> count == 0);
    writer->pending |= (uint64_t)value << writer->pending_count;
    writer->pending_count += count;
    if (writer->pending_count >= 32) {
        write_u32(writer->out, (uint32_t)writer->pending);
        writer->pending >>= 32;
        writer->pending_count -= 32;
    }
}

void bits_write_u64(BitWriter *writer, uint64_t value);
void bits_write_ranged(BitWriter *writer, uint32_t value, uint32_t limit);
void bits_write_packed(BitWriter *writer, uint32_t value);
void bits_write_signed(BitWriter *writer, int32_t value); // any but INT32_MIN
void bits_pad_to_byte(BitWriter *writer);
