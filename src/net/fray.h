// net/fray.h: the bytes of weapons' use, of what a player carries, and of what has happened.
#pragma once

#include "net/decoder.h"
#include "world/arms.h"
#include "world/happening.h"

enum { HAPPENINGS_MAX = 256 }; // in a message

void encode_wielding(Buffer *out, const Wielding *wielding);
void decode_wielding(Decoder *decoder, Wielding *out);
// Without their times, which each side keeps by its own clock.
void encode_arms(Buffer *out, const Arms *arms);
void decode_arms(Decoder *decoder, Arms *out);
// Points and ways are rounded to a quarter of a unit, and so are amounts.
void encode_happenings(Buffer *out, const HappeningList *happenings);
void decode_happenings(Decoder *decoder, HappeningList *out);
