// formats/pack/wav.h: the samples of a WAV file.
#pragma once

#include "world/parts/pack.h"

// Whole numbers of 8 to 32 bits, or floats. Its channels become one. On failure there is nothing to free.
MUST_USE Err wav_read(Bytes file, SampleList *samples, int *rate, Error *error);
