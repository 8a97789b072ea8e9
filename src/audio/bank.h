// audio/bank.h: a mixer's OpenAL buffers, each made when it is first played. Its context must be current.
#pragma once

#include "base/map.h"
#include "world/sounds.h"

#include <AL/al.h>

// All zero is empty.
typedef struct {
    ALuint stock[SOUND_COUNT];
    Map place_of_hash;
    ARRAY(ALuint) packed;
} Bank;

ALuint bank_buffer(Bank *bank, Clip clip);
void bank_forget_packs(Bank *bank); // once none of them is playing
void bank_free(Bank *bank);

ALuint buffer_of_samples(const SampleList *samples, int rate); // the caller deletes it
