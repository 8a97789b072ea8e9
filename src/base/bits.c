#include "base/bits.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "bits_peek() loads whole words");

uint64_t bits_last_word(Bytes bytes, size_t first_byte)
{
    uint64_t word = 0;
    for (size_t i = bytes.size; i > first_byte; i--)
        word = word << 8 | bytes.data[i - 1];
    return word;
}

uint64_t bits_read_u64(BitReader *reader)
{
    const uint64_t low = bits_read(reader, 32);
    return low | (uint64_t)bits_read(reader, 32) << 32;
}

Bytes bits_read_bytes(BitReader *reader, size_t size)
{
    bits_skip_to_byte(reader);
    if (size > bits_left(reader) / 8) {
        reader->at = reader->bytes.size * 8 + 1;
        return (Bytes){0};
    }
    const Bytes bytes = {size ? reader->bytes.data + reader->at / 8 : NULL, size};
    reader->at += size * 8;
    return bytes;
}

void bits_write_u64(BitWriter *writer, uint64_t value)
{
    bits_write(writer, (uint32_t)value, 32);
    bits_write(writer, (uint32_t)(value >> 32), 32);
}

void bits_write_ranged(BitWriter *writer, uint32_t value, uint32_t limit)
{
    unsigned count = 0;
    for (uint64_t mask = 1; (value & (mask - 1)) + mask < limit; mask *= 2)
        count++;
    bits_write(writer, value, count);
}

void bits_write_packed(BitWriter *writer, uint32_t value)
{
    do {
        bits_write(writer, (value & 0x7f) << 1 | (value > 0x7f), 8);
        value >>= 7;
    } while (value);
}

void bits_write_signed(BitWriter *writer, int32_t value)
{
    bits_write_packed(writer, (uint32_t)abs(value) << 1 | (value >= 0));
}

void bits_pad_to_byte(BitWriter *writer)
{
    for (unsigned bit = 0; bit < writer->pending_count; bit += 8)
        write_u8(writer->out, (uint8_t)(writer->pending >> bit));
    writer->pending = 0;
    writer->pending_count = 0;
}
