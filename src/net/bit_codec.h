// net/bit_codec.h: fields of a few bits each, for the messages that are sent many times a second.
//
// A number takes an exponential Golomb code: `usual` + 1 bits while it is below 2^usual, and two more for
// each doubling.
#pragma once

#include "base/bits.h"
#include "net/decoder.h"

// With no `writer.out` it only counts.
typedef struct {
    BitWriter writer;
    size_t count;
} BitEncoder;

void put_bits(BitEncoder *out, uint32_t value, unsigned count); // the low `count` of them
bool put_flag(BitEncoder *out, bool flag);                      // returns it
void put_number(BitEncoder *out, uint32_t value, unsigned usual);
void put_signed(BitEncoder *out, int32_t value, unsigned usual);

// Faults go to the decoder, and a value out of range reads as zero.
typedef struct {
    BitReader reader;
    Decoder *decoder;
} BitDecoder;

BitDecoder bit_decoder_start(Decoder *decoder);
void bit_decoder_finish(BitDecoder *in); // the decoder goes on at the next whole byte
bool bit_decoder_ok(const BitDecoder *in);
bool bits_require(BitDecoder *in, bool holds, const char *what);

uint32_t take_bits(BitDecoder *in, unsigned count);
bool take_flag(BitDecoder *in);
uint32_t take_unsigned(BitDecoder *in, unsigned usual, uint32_t most, const char *what);
int32_t take_signed(BitDecoder *in, unsigned usual, int32_t limit, const char *what); // within +-limit
