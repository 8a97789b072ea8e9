// audio/mixer.h: plays sounds around a listener, through OpenAL. One thread at a time uses all mixers.
//
// Each frame: mixer_listen(), any of the calls that play, and mixer_update(). Where more is asked for than
// the pool has room for, what is loudest at the listener plays.
#pragma once

#include "world/sounds.h"

enum { MIXER_POOL = 64, MIXER_MOST_LOOPS = 20, MIXER_MEMORY_RATE = 48000 };

typedef struct Mixer Mixer;

// An empty name, or one that has gone, is the system's choice.
MUST_USE Err mixer_open(const char *name, Mixer **out, Error *error);
// It plays only as far as mixer_render() asks, which gives left and right in turn, from -1 to 1.
MUST_USE Err mixer_open_in_memory(Mixer **out, Error *error);
void mixer_render(Mixer *mixer, float *samples, int frames);
void mixer_close(Mixer *mixer); // may be NULL
bool mixer_is_connected(const Mixer *mixer);

typedef struct {
    Vec3 position;
    float yaw, pitch;
    float volumes[SOUND_CATEGORY_COUNT];
} Hearer;
void mixer_listen(Mixer *mixer, const Hearer *hearer);

typedef struct {
    Clip clip;
    SoundCategory category;
    uint64_t key; // the same from frame to frame. What plays once needs none
    Vec3 at;
    float volume, pitch;
    float inner, range; // units to which it is at its loudest, and is heard. No range: everywhere alike
    bool is_flat;       // it comes from no direction
} Emission;

Emission emission_of(SoundId sound, Vec3 at);

void mixer_play(Mixer *mixer, const Emission *emission);
// What was played with that key.
void mixer_move(Mixer *mixer, uint64_t key, Vec3 at);
void mixer_stop(Mixer *mixer, uint64_t key);

// Loops for as long as it is held in each frame, and fades in and out.
void mixer_hold(Mixer *mixer, const Emission *emission);

// Speech, at VOICE_RATE. Appends the samples, which may be none, to what plays for its key.
void mixer_stream(Mixer *mixer, const Emission *emission, const SampleList *samples);
int mixer_stream_left(Mixer *mixer, uint64_t key); // samples that have yet to play
int mixer_stream_bite(const Mixer *mixer);         // samples that the device takes at once

void mixer_update(Mixer *mixer, float seconds);
void mixer_silence(Mixer *mixer); // also forgets the sounds of packs

int mixer_count(const Mixer *mixer, SoundId sound); // that are playing; with SOUND_NONE, of any kind
