// bench/babble.h: synthesised speech, and finding it again in what a listener hears. Tests use it too.
#pragma once

#include "world/parts/pack.h"

// Syllables of a buzzing voice, with short gaps, at VOICE_RATE. array_free() it.
SampleList babble_make(uint64_t seed, double seconds);

typedef struct {
    double delay_ms;
    double likeness; // the correlation of the two's loudness, from -1 to 1
} Echo;

// Of one second of `said`, from that sample on. `heard` has the same rate, and began at the same moment.
Echo babble_find(const SampleList *said, const SampleList *heard, size_t from);
// Appends what a mixer rendered in memory, as one channel at VOICE_RATE.
void babble_record(SampleList *heard, const float *stereo, int frames);
