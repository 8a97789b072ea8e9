// net/sound.h: the bytes of cues and of speech.
#pragma once

#include "net/decoder.h"
#include "world/cue.h"
#include "world/voice.h"

enum { CUES_MAX = 16 }; // in a message

void encode_cues(Buffer *out, const CueList *cues);
void decode_cues(Decoder *decoder, CueList *out);

// A client's own frame, which is the rest of its message. Whatever that holds, it is no fault: one that
// cannot be a frame arrives with no size.
void encode_spoken(Buffer *out, const VoiceFrame *frame);
void decode_spoken(Decoder *decoder, VoiceFrame *out);
// Up to VOICE_MOST_HEARD, which fit one datagram.
void encode_voices(Buffer *out, const VoiceFrameList *frames);
void decode_voices(Decoder *decoder, VoiceFrameList *out);

void encode_ears(Buffer *out, const Ears *ears);
void decode_ears(Decoder *decoder, Ears *out);
void encode_voice_rules(Buffer *out, const VoiceRules *rules);
void decode_voice_rules(Decoder *decoder, VoiceRules *out);
