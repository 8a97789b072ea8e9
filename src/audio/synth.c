#include "audio/synth.h"

#include "base/hash.h"

#include <string.h>

enum { EDGE_SAMPLES = SYNTH_RATE / 1000, ENDING_SAMPLES = SYNTH_RATE / 50, SEAM_SAMPLES = SYNTH_RATE / 10 };
#define TO_A_THOUSANDTH 6.908F // e-foldings
#define HIGHEST_HERTZ (0.45F * SYNTH_RATE)

typedef struct {
    float phase; // in turns
    float overtones[3];
    float low, band; // of a state-variable filter
    Random random;
} Oscillator;

// Trapezoidal, which is stable at any frequency.
static float filtered(Oscillator *state, float input, float hertz, float narrowness, bool is_band)
{
    const float gain = tanf(PI * hertz / SYNTH_RATE), damping = 1 / narrowness;
    const float band = (state->band + gain * (input - state->low)) / (1 + gain * (gain + damping)),
                low = state->low + gain * band;
    state->band = 2 * band - state->band;
    state->low = 2 * low - state->low;
    return is_band ? band : low;
}

// A ramp whose step is rounded off, or it would alias.
static float saw(float phase, float step)
{
    const float after = phase / step, before = (phase - 1) / step;
    return 2 * phase - 1 -
           (after < 1     ? after * (2 - after) - 1
            : before > -1 ? before * (before + 2) + 1
                          : 0);
}

static float turned(float *phase, float hertz)
{
    *phase += hertz / SYNTH_RATE;
    *phase -= floorf(*phase);
    return hertz < HIGHEST_HERTZ ? sinf(2 * PI * *phase) : 0;
}

static float next_sample(Oscillator *state, const SoundLayer *layer, float hertz, float envelope)
{
    if (layer->wave == WAVE_POPS) {
        const bool pops = random_unit(&state->random) < layer->shape / SYNTH_RATE;
        return filtered(state, pops ? 2 * random_unit(&state->random) - 1 : 0, hertz, 6, true);
    }
    if (layer->wave == WAVE_HISS || layer->wave == WAVE_RUMBLE)
        return filtered(state, 2 * random_unit(&state->random) - 1, hertz,
                        layer->shape > 0 ? layer->shape : 0.7F, layer->wave == WAVE_HISS);
    const float tone = turned(&state->phase, hertz);
    if (layer->wave == WAVE_SAW)
        return filtered(state, saw(state->phase, hertz / SYNTH_RATE), float_min(9 * hertz, HIGHEST_HERTZ),
                        0.7F, false);
    if (layer->wave == WAVE_REED)
        return tone + turned(&state->overtones[0], 3 * hertz) / 3 +
               turned(&state->overtones[1], 5 * hertz) / 8;
    if (layer->wave == WAVE_BELL) // a bar's modes, of which the higher die sooner
        return tone + 0.6F * sqrtf(envelope) * turned(&state->overtones[0], 2.76F * hertz) +
               envelope * (0.4F * turned(&state->overtones[1], 5.4F * hertz) +
                           0.25F * turned(&state->overtones[2], 8.93F * hertz));
    return tone;
}

static float peak_of(const float *samples, size_t count)
{
    float peak = 1e-9F;
    for (size_t i = 0; i < count; i++)
        peak = float_max(peak, fabsf(samples[i]));
    return peak;
}

typedef struct {
    float *samples;
    size_t count;
    bool loops;
    Random random;
} Track;

// What lasts through a loop runs on past its end, and is faded into its beginning.
static float seam_weight(const Track *track, const SoundLayer *layer, size_t at)
{
    const float share =
        float_min((float)(at < track->count ? at : track->count + SEAM_SAMPLES - at) / SEAM_SAMPLES, 1);
    return layer->wave >= WAVE_HISS ? sqrtf(share) : share;
}

static void add_note(Track *track, const SoundLayer *layer, float start, float hertz)
{
    const bool lasts = layer->decay == 0;
    const size_t first = (size_t)(start * SYNTH_RATE),
                 count = lasts ? track->count + (track->loops ? SEAM_SAMPLES : 0)
                               : (size_t)((layer->decay + layer->attack) * SYNTH_RATE);
    const float rise = float_max(layer->attack * SYNTH_RATE, EDGE_SAMPLES),
                fall = lasts ? 1 : expf(-TO_A_THOUSANDTH / (layer->decay * SYNTH_RATE)),
                slide = layer->glide > 0 ? powf(layer->glide, 1 / (float)count) : 1;
    float *note = mem_alloc(count, sizeof *note), envelope = 1, throb = 0;
    Oscillator state = {.random = {random_next(&track->random)}};
    for (size_t i = 0; i < count; i++) {
        note[i] = next_sample(&state, layer, float_min(hertz, HIGHEST_HERTZ), envelope) * envelope *
                  (lasts && track->loops ? seam_weight(track, layer, i) : float_min((float)i / rise, 1));
        if (layer->throb > 0)
            note[i] *= 1 - layer->throb_depth * (0.5F + 0.5F * turned(&throb, layer->throb));
        envelope *= (float)i < rise ? 1 : fall;
        hertz *= slide;
    }
    const float scale = layer->level / peak_of(note, count);
    for (size_t i = 0; i < count && (track->loops || first + i < track->count); i++)
        track->samples[(first + i) % track->count] += scale * note[i];
    free(note);
}

SampleList synth_render(const Sound *sound)
{
    Track track = {.count = (size_t)(sound->seconds * SYNTH_RATE + 0.5F),
                   .loops = sound->use != PLAYED_ONCE,
                   .random = {hash_text(sound->key)}};
    track.samples = mem_alloc(track.count, sizeof(float));
    for (const SoundLayer *layer = sound->layers; layer < sound->layers + SOUND_LAYERS && layer->wave;
         layer++) {
        const char *notes = layer->notes ? layer->notes : "0";
        for (size_t i = 0; notes[i]; i++)
            if (notes[i] != '.')
                add_note(&track, layer, layer->start + (float)i * layer->beat,
                         layer->frequency * exp2f((float)strtol((char[]){notes[i], 0}, NULL, 36) / 12));
    }
    SampleList out = {0};
    const float scale = sound->peak * INT16_MAX / peak_of(track.samples, track.count);
    for (size_t i = 0; i < track.count; i++) {
        const float ending = track.loops ? 1 : float_min((float)(track.count - 1 - i) / ENDING_SAMPLES, 1);
        array_push(&out, (int16_t)lroundf(scale * ending * track.samples[i]));
    }
    free(track.samples);
    return out;
}
