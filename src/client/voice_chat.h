// client/voice_chat.h: speaking to those who are near, and hearing them. client/sound_devices.h has the
// microphone.
#pragma once

#include "audio/heard_voices.h"
#include "audio/speech.h"
#include "ui/ui.h"
#include "world/uuid.h"

typedef struct Play Play;

// All zero is silent.
typedef struct {
    Speech *speech; // NULL while the microphone is not wanted
    HeardVoiceList heard;
    uint64_t told_ears; // their hash; zero: the server has not been told
} VoiceChat;

// The player has turned it on, and somebody could hear them, or they are trying it out.
bool voice_chat_wants_microphone(const Play *play);
void voice_chat_speak(Play *play, const int16_t *samples, size_t count); // from it, at VOICE_RATE
void voice_chat_press(Play *play); // the key for talking. It says why that does nothing, if so

void voice_chat_advance(Play *play, float seconds); // after the neighbours
bool voice_chat_is_busy(const Play *play);          // so it needs that every few milliseconds
bool voice_chat_is_speaking(const Play *play, PlayerId id);
void voice_chat_set_muted(Play *play, Uuid player, bool is_muted); // and saves that
void voice_chat_free(VoiceChat *voice);                            // leaves it silent

// voice_hud.c
void voice_hud_show(Play *play);
void speaker_icon_show(Ui *ui, Rect square, Rgba color, bool is_muted);
