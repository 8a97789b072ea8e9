// client/hearing.h: the player's ears: where they are, how loud things are, and the sounds of the interface
// and of the server's cues. client/foley.h has those of motion, and client/soundscape.h those that go on.
#pragma once

#include "audio/mixer.h"
#include "base/hash.h"
#include "client/foley.h"
#include "client/soundscape.h"
#include "world/cue.h"
#include "world/standings.h"

// All zero is deaf.
typedef struct {
    Mixer *mixer; // owned; NULL: there is no sound
    Foley foley;
    Soundscape soundscape;
    ARRAY(BrickId) followed; // whose cues may still be playing, oldest first
    Random random;

    // As they were, to notice a change.
    uint32_t presses, bad_toasts, good_toasts, lines;
    int slot;
    RoundPhase phase;
} Hearing;

void hearing_advance(Play *play, float seconds); // after all else; also with no world
void hearing_forget_world(Hearing *hearing);
void hearing_free(Hearing *hearing);

// Keys for the mixer.
typedef enum {
    SOURCE_BRICK = 1,
    SOURCE_EMITTER,
    SOURCE_ENGINE,
    SOURCE_BODY,
    SOURCE_WEATHER,
    SOURCE_SAMPLE
} SourceKind;
static inline uint64_t source_key(SourceKind kind, uint32_t number)
{
    return (uint64_t)kind << 32 | number;
}

void hearing_play(Play *play, SoundId sound); // in the player's head
// A little higher or lower each time, and as loud as their team is to this player. `maker` may be zero.
void hearing_play_at(Play *play, SoundId sound, Vec3 at, float volume, PlayerId maker);
void hearing_take_cue(Play *play, const Cue *cue);
void hearing_sample(Play *play, Clip clip); // to choose by. It ends the last one, and ends with its screen
