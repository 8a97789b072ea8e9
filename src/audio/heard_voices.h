// audio/heard_voices.h: those who are being heard: a jitter buffer for each, which feeds a stream of the
// mixer's.
#pragma once

#include "audio/jitter.h"
#include "audio/mixer.h"

typedef struct {
    PlayerId id;
    Jitter *jitter;
    SampleList fresh; // that the mixer has yet to be given
    float silence;    // seconds since their last frame
} HeardVoice;
typedef ARRAY(HeardVoice) HeardVoiceList;

#define VOICE_KEYS (UINT64_C(1) << 63) // the mixer's keys from here on are theirs

// `mixer` may be NULL: then it only keeps track of who speaks.
void heard_voices_take(HeardVoiceList *heard, Mixer *mixer, const VoiceFrame *frame);
// Call it for each in each frame, and then heard_voices_age().
void heard_voice_play(HeardVoice *voice, Mixer *mixer, Vec3 mouth, float range);
void heard_voices_age(HeardVoiceList *heard, float seconds);
bool heard_voice_is_speaking(const HeardVoice *voice);
void heard_voices_free(HeardVoiceList *heard);
