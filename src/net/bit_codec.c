#include "net/bit_codec.h"

void put_bits(BitEncoder *out, uint32_t value, unsigned count)
{
    out->count += count;
    if (out->writer.out)
        bits_write(&out->writer, (uint32_t)(value & ((UINT64_C(1) << count) - 1)), count);
}

bool put_flag(BitEncoder *out, bool flag)
{
    put_bits(out, flag, 1);
    return flag;
}

void put_number(BitEncoder *out, uint32_t value, unsigned usual)
{
    const uint64_t raised = value + (UINT64_C(1) << usual);
    const unsigned length = 63 - (unsigned)__builtin_clzll(raised);
    put_bits(out, 0, length - usual);
    put_flag(out, true);
    put_bits(out, (uint32_t)raised, length);
}

void put_signed(BitEncoder *out, int32_t value, unsigned usual)
{
    put_number(out, fold_signed(value), usual);
}

BitDecoder bit_decoder_start(Decoder *decoder)
{
    return (BitDecoder){{.bytes = {decoder->reader.at, reader_left(&decoder->reader)}}, decoder};
}

void bit_decoder_finish(BitDecoder *in)
{
    bits_require(in, take_bits(in, (unsigned)(-in->reader.at % 8)) == 0, "the padding");
    read_bytes(&in->decoder->reader, in->reader.at / 8);
}

bool bit_decoder_ok(const BitDecoder *in)
{
    return decoder_ok(in->decoder) && !bits_overran(&in->reader);
}

// What was read past the end is not to blame: bit_decoder_finish() reports that the end came too soon.
bool bits_require(BitDecoder *in, bool holds, const char *what)
{
    return !bits_overran(&in->reader) && decoder_require(in->decoder, holds, what);
}

uint32_t take_bits(BitDecoder *in, unsigned count)
{
    return bits_read(&in->reader, count);
}

bool take_flag(BitDecoder *in)
{
    return take_bits(in, 1);
}

uint32_t take_unsigned(BitDecoder *in, unsigned usual, uint32_t most, const char *what)
{
    const unsigned zeros = (unsigned)__builtin_ctzll(bits_peek(&in->reader) | UINT64_C(1) << (33 - usual));
    in->reader.at += zeros + 1;
    const unsigned length = zeros + usual;
    if (!bits_require(in, length <= 32, what))
        return 0;
    const uint64_t value = (UINT64_C(1) << length | take_bits(in, length)) - (UINT64_C(1) << usual);
    return bits_require(in, value <= most, what) ? (uint32_t)value : 0;
}

int32_t take_signed(BitDecoder *in, unsigned usual, int32_t limit, const char *what)
{
    return unfold_signed(take_unsigned(in, usual, 2 * (uint32_t)limit, what));
}
