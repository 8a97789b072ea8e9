#include "audio/jitter.h"

#include "base/integer.h"

#include <assert.h>

#include <opus.h>

enum {
    FRAME = VOICE_FRAME_SAMPLES,
    FIRST_MARGIN = FRAME, // a server's tick alone makes frames that uneven
    MOST_WAITING = VOICE_RATE * 3 / 10,
    MOST_CONCEALED = 6, // frames in a row; then they have stopped
    WINDOW_FRAMES = 100,
    QUIET_PEAK = 1000,
};

struct Jitter {
    OpusDecoder *decoder;
    bool is_running;
    uint8_t expected;
    int concealed;           // since the last frame came
    int frames, least_spare; // in this window; the samples that were to spare as a frame came
    int surplus;             // frames that wait needlessly
    JitterCounts counts;
};

Jitter *jitter_create(void)
{
    Jitter *jitter = NEW(Jitter);
    jitter->decoder = opus_decoder_create(VOICE_RATE, 1, NULL);
    assert(jitter->decoder);
    return jitter;
}

void jitter_destroy(Jitter *jitter)
{
    opus_decoder_destroy(jitter->decoder);
    free(jitter);
}

// With no frame it makes one up. Returns its peak.
static int decode(Jitter *jitter, const VoiceFrame *frame, SampleList *out)
{
    int16_t samples[FRAME];
    const int count = opus_decode(jitter->decoder, frame ? frame->opus : NULL, frame ? frame->size : 0,
                                  samples, FRAME, false);
    int peak = 0;
    for (int i = 0; i < count; i++) {
        array_push(out, samples[i]);
        peak = int_max(peak, abs(samples[i]));
    }
    return peak;
}

// Returns whether a whole window has passed with a surplus that no pause let go.
static bool watch_spare(Jitter *jitter, int spare)
{
    jitter->least_spare = jitter->frames ? int_min(jitter->least_spare, spare) : spare;
    if (++jitter->frames < WINDOW_FRAMES)
        return false;
    const bool is_overdue = jitter->surplus;
    jitter->frames = 0;
    jitter->surplus = int_max(jitter->least_spare - FIRST_MARGIN / 2, 0) / FRAME;
    return is_overdue;
}

void jitter_put(Jitter *jitter, const VoiceFrame *frame, Playout playout, SampleList *out)
{
    const int gap = (uint8_t)(frame->sequence - jitter->expected + 128) - 128;
    if (!frame->size || opus_packet_get_nb_samples(frame->opus, frame->size, VOICE_RATE) != FRAME ||
        (jitter->is_running && gap < 0)) {
        jitter->counts.dropped++;
        return;
    }
    const int waiting = playout.left + (int)out->count;
    bool is_overdue = false;
    if (!jitter->is_running || gap > MOST_CONCEALED) {
        for (int i = waiting; i < playout.bite + FIRST_MARGIN; i++)
            array_push(out, 0);
        jitter->frames = jitter->surplus = 0;
    } else if (waiting < MOST_WAITING) {
        is_overdue = watch_spare(jitter, waiting - playout.bite + (gap - jitter->concealed) * FRAME);
        for (int i = jitter->concealed; i < gap; i++, jitter->counts.concealed++)
            decode(jitter, NULL, out);
    }
    const size_t before = out->count;
    const bool is_quiet = decode(jitter, frame, out) < QUIET_PEAK;
    if (waiting >= MOST_WAITING || (jitter->surplus && (is_quiet || is_overdue))) {
        out->count = before;
        jitter->surplus -= jitter->surplus > 0;
        jitter->counts.dropped++;
    } else {
        jitter->counts.decoded++;
    }
    jitter->expected = (uint8_t)(frame->sequence + 1);
    jitter->concealed = 0;
    jitter->is_running = !frame->is_last;
}

void jitter_top_up(Jitter *jitter, Playout playout, SampleList *out)
{
    while (jitter->is_running && playout.left + (int)out->count < playout.bite) {
        decode(jitter, NULL, out);
        jitter->counts.concealed++;
        jitter->is_running = ++jitter->concealed < MOST_CONCEALED;
    }
}

JitterCounts jitter_counts(const Jitter *jitter)
{
    return jitter->counts;
}
