#include "audio/speech.h"

#include <assert.h>
#include <opus.h>
#include <speex/speex_preprocess.h>

enum {
    BITS_PER_SECOND = 15000, // too few for Opus to carry a copy of the frame before, as well as a wide band
    EXPECTED_LOSS_PERCENT = 5,
    SLICE_SAMPLES = VOICE_FRAME_SAMPLES / 2, // suppression delays by one slice
    NOISE_DECIBELS = -25,
    PAUSE_FRAMES = 20, // for which detection keeps sending, so that gaps between words are no ends
    TAIL_FRAMES = 3,   // after the key is let go, since the last syllable is still on its way
};
#define LEVEL_FALL 1.2F // decibels in a frame

struct Speech {
    OpusEncoder *encoder;
    SpeexPreprocessState *suppressor;
    int16_t frame[VOICE_FRAME_SAMPLES];
    size_t filled;
    float level;
    int frames_left; // to send
    uint8_t sequence;
};

Speech *speech_create(void)
{
    Speech *speech = NEW(Speech);
    speech->encoder = opus_encoder_create(VOICE_RATE, 1, OPUS_APPLICATION_VOIP, NULL);
    speech->suppressor = speex_preprocess_state_init(SLICE_SAMPLES, VOICE_RATE);
    assert(speech->encoder && speech->suppressor);
    opus_encoder_ctl(speech->encoder, OPUS_SET_BITRATE(BITS_PER_SECOND));
    opus_encoder_ctl(speech->encoder, OPUS_SET_SIGNAL(OPUS_SIGNAL_VOICE));

    opus_encoder_ctl(speech->encoder, OPUS_SET_PACKET_LOSS_PERC(EXPECTED_LOSS_PERCENT));
    speex_preprocess_ctl(speech->suppressor, SPEEX_PREPROCESS_SET_NOISE_SUPPRESS, &(int){NOISE_DECIBELS});
    speech->level = SPEECH_SILENCE;
    return speech;
}

void speech_destroy(Speech *speech)
{
    if (speech) {
        opus_encoder_destroy(speech->encoder);
        speex_preprocess_state_destroy(speech->suppressor);
    }
    free(speech);
}

static float decibels_of(const int16_t *frame)
{
    float sum = 0;
    for (int i = 0; i < VOICE_FRAME_SAMPLES; i++)
        sum += (float)frame[i] * (float)frame[i];
    return float_max(10 * log10f(sum / VOICE_FRAME_SAMPLES / INT16_MAX / INT16_MAX + 1e-12F), SPEECH_SILENCE);
}

static void finish_frame(Speech *speech, const SpeechGate *gate, VoiceFrameList *out)
{
    for (int at = 0; at < VOICE_FRAME_SAMPLES && gate->suppresses_noise; at += SLICE_SAMPLES)
        speex_preprocess_run(speech->suppressor, speech->frame + at);
    const float level = decibels_of(speech->frame);
    speech->level = float_max(level, speech->level - LEVEL_FALL);
    if (gate->is_pressed || (gate->detects && level > gate->threshold))
        speech->frames_left = gate->is_pressed ? TAIL_FRAMES : PAUSE_FRAMES;
    if (!speech->frames_left)
        return;
    VoiceFrame frame = {.sequence = speech->sequence++, .is_last = --speech->frames_left == 0};
    const int size =
        opus_encode(speech->encoder, speech->frame, VOICE_FRAME_SAMPLES, frame.opus, sizeof frame.opus);
    frame.size = (uint8_t)size;
    if (size > 0)
        array_push(out, frame);
}

void speech_put(Speech *speech, const SpeechGate *gate, const int16_t *samples, size_t count,
                VoiceFrameList *out)
{
    for (size_t i = 0; i < count; i++) {
        speech->frame[speech->filled++] =
            (int16_t)float_clamp(gate->gain * (float)samples[i], INT16_MIN, INT16_MAX);
        if (speech->filled == VOICE_FRAME_SAMPLES)
            finish_frame(speech, gate, out);
        speech->filled %= VOICE_FRAME_SAMPLES;
    }
}

float speech_level(const Speech *speech)
{
    return speech->level;
}

bool speech_is_sending(const Speech *speech)
{
    return speech->frames_left > 0;
}
