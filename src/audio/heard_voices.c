#include "audio/heard_voices.h"

enum {
    MOST_VOICES = 3 * VOICE_MOST_HEARD,
    POLL_SAMPLES = VOICE_RATE / 200
}; // between two frames of the game
#define SPEAKING_SECONDS 0.3F
#define KEPT_SECONDS 1.0F
#define VOICE_VOLUME 1.5F // speech is recorded well below full scale

static Playout playout_of(const HeardVoice *voice, Mixer *mixer)
{
    return (Playout){mixer_stream_left(mixer, VOICE_KEYS | voice->id),
                     mixer_stream_bite(mixer) + POLL_SAMPLES};
}

void heard_voices_take(HeardVoiceList *heard, Mixer *mixer, const VoiceFrame *frame)
{
    size_t place = 0;
    while (place < heard->count && heard->items[place].id != frame->speaker)
        place++;
    if (place == MOST_VOICES)
        return;
    if (place == heard->count)
        array_push(heard, (HeardVoice){frame->speaker, .jitter = jitter_create()});
    HeardVoice *voice = &heard->items[place];
    voice->silence = 0;
    if (mixer)
        jitter_put(voice->jitter, frame, playout_of(voice, mixer), &voice->fresh);
}

void heard_voice_play(HeardVoice *voice, Mixer *mixer, Vec3 mouth, float range)
{
    jitter_top_up(voice->jitter, playout_of(voice, mixer), &voice->fresh);
    mixer_stream(
        mixer,
        &(Emission){
            {0}, CATEGORY_VOICE, VOICE_KEYS | voice->id, mouth, VOICE_VOLUME, 1, range / 5, range, false},
        &voice->fresh);
    voice->fresh.count = 0;
}

static void heard_voice_free(HeardVoice *voice)
{
    jitter_destroy(voice->jitter);
    array_free(&voice->fresh);
}

void heard_voices_age(HeardVoiceList *heard, float seconds)
{
    for (size_t i = heard->count; i--;) {
        if ((heard->items[i].silence += seconds) <= KEPT_SECONDS)
            continue;
        heard_voice_free(&heard->items[i]);
        array_remove_unordered(heard, i);
    }
}

bool heard_voice_is_speaking(const HeardVoice *voice)
{
    return voice->silence < SPEAKING_SECONDS;
}

void heard_voices_free(HeardVoiceList *heard)
{
    for (size_t i = 0; i < heard->count; i++)
        heard_voice_free(&heard->items[i]);
    array_free(heard);
}
