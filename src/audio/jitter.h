// audio/jitter.h: from one speaker's frames, which come unevenly or not at all, to an even run of samples.
//
// The transport never lets a frame overtake another, so each is decoded as it comes, and the buffer is the
// samples that wait to be played. A late frame makes that longer, and it shrinks again while none is.
#pragma once

#include "world/parts/pack.h"
#include "world/voice.h"

typedef struct Jitter Jitter;

Jitter *jitter_create(void);
void jitter_destroy(Jitter *jitter);

// Samples at VOICE_RATE: those that the device has yet to play, and the most that it plays between two calls.
typedef struct {
    int left, bite;
} Playout;

// Each appends what should be played next. A frame that is not 20 ms of Opus is dropped.
void jitter_put(Jitter *jitter, const VoiceFrame *frame, Playout playout, SampleList *out);
void jitter_top_up(Jitter *jitter, Playout playout, SampleList *out); // after each batch of those

typedef struct {
    uint32_t decoded, concealed, dropped;
} JitterCounts;
JitterCounts jitter_counts(const Jitter *jitter);
