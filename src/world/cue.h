// world/cue.h: a sound that a server has its clients play once.
#pragma once

#include "world/avatar.h"
#include "world/delta.h"
#include "world/edit.h"
#include "world/sounds.h"

#define CUE_MOST_VOLUME 4.0F
#define CUE_LEAST_PITCH 0.1F
#define CUE_MOST_PITCH 8.0F
#define CUE_MOST_RANGE 20000.0F

#define AUDIO_EMITTER "Component_AudioEmitter" // which loops, and which each client plays by itself

typedef struct {
    SoundName sound; // empty: what the brick is playing stops
    BrickId brick;   // that it moves with; may be zero
    Vec3 at;
    float volume, pitch;
    float inner, range; // units to which it is at its loudest, and is heard. No range: everywhere alike
    bool is_flat;       // it comes from no direction

    // These do not travel.
    PlayerId to, not_to; // zero: everybody, and nobody
} Cue;
typedef ARRAY(Cue) CueList;

Cue cue_of(SoundId sound, Vec3 at);
// From fields as Brickadia's emitters have them. Those that are absent are as an emitter's defaults.
Cue cue_of_fields(Value fields, const char *sound_field);
void cue_clamp(Cue *cue);

// The sound of a builder's work: before the edit, which has a step, is applied, or after.
Cue cue_of_edit(const World *world, const Edit *edit);
Cue cue_of_delta(const World *world, const Delta *delta);

bool brick_whereabouts(const World *world, BrickId brick, Vec3 *out); // in the world; false if it has gone
