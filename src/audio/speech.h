// audio/speech.h: from a microphone's samples to frames of Opus: takes the noise out, and decides when to
// send.
#pragma once

#include "world/voice.h"

#define SPEECH_SILENCE (-70.0F) // decibels below full scale

typedef struct Speech Speech;

Speech *speech_create(void);
void speech_destroy(Speech *speech); // may be NULL

typedef struct {
    bool is_pressed; // it sends whatever there is
    bool detects;    // or what is louder than this, and a little after
    float threshold; // decibels
    float gain;
    bool suppresses_noise;
} SpeechGate;

// Takes samples at VOICE_RATE, and appends the frames that they complete.
void speech_put(Speech *speech, const SpeechGate *gate, const int16_t *samples, size_t count,
                VoiceFrameList *out);
float speech_level(const Speech *speech); // decibels, as the threshold is compared with; it falls slowly
bool speech_is_sending(const Speech *speech);
