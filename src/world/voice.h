// world/voice.h: speech as it travels, and a server's rules for it.
#pragma once

#include "base/memory.h"
#include "world/avatar.h"

enum {
    VOICE_RATE = 16000,                    // samples a second
    VOICE_FRAME_SAMPLES = VOICE_RATE / 50, // 20 ms
    VOICE_MOST_BYTES = 100,                // of a frame
    VOICE_MOST_HEARD = 8,                  // speakers at once: the nearest
    VOICE_MOST_MUTED = 256,
    VOICE_LEAST_RANGE = 100,
    VOICE_MOST_RANGE = 20000,
};

typedef struct {
    PlayerId speaker; // a server fills it in
    uint8_t sequence; // counts the frames that they have sent
    bool is_last;     // before a pause
    uint8_t size;     // zero: it was malformed
    uint8_t opus[VOICE_MOST_BYTES];
} VoiceFrame;
typedef ARRAY(VoiceFrame) VoiceFrameList;

// What a client wishes to hear.
typedef struct {
    bool are_open;
    ARRAY(PlayerId) muted;
} Ears;

typedef struct {
    int32_t range; // units; zero: voice is off
    bool is_by_team;
} VoiceRules;
