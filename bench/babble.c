#include "bench/babble.h"

#include "base/hash.h"
#include "world/voice.h"

enum {
    PER_MS = VOICE_RATE / 1000,
    WINDOW_MS = 1000,
    LONGEST_DELAY_MS = 400,
    SMOOTHING_MS = 10,
    DECIMATION = 3
};

static void add_syllable(SampleList *out, Random *random)
{
    static const float vowels[][3] = {
        {730, 1090, 2440}, {270, 2290, 3010}, {530, 1840, 2480}, {570, 840, 2410}, {300, 870, 2240}};
    const float *formants = vowels[random_next(random) % COUNT_OF(vowels)],
                pitch = 100 + 60 * random_unit(random), loudness = 5000 + 7000 * random_unit(random),
                radius = 0.98F;
    const int count = PER_MS * random_between(random, 90, 260);
    float past[3][2] = {{0}}, phase = 0, peak = 1e-6F, *samples = NEW_ARRAY(float, (size_t)count);
    for (int i = 0; i < count; i++) {
        const float share = (float)i / (float)count;
        phase += pitch * (1.1F - 0.2F * share) / VOICE_RATE;
        float value = phase >= 1;
        phase -= value;
        for (int f = 0; f < 3; f++) {
            value += 2 * radius * cosf(2 * PI * formants[f] / VOICE_RATE) * past[f][0] -
                     radius * radius * past[f][1];
            past[f][1] = past[f][0];
            past[f][0] = value;
        }
        samples[i] = value * sqrtf(sinf(PI * share));
        peak = float_max(peak, fabsf(samples[i]));
    }
    for (int i = 0; i < count; i++)
        array_push(out, (int16_t)(samples[i] / peak * loudness));
    for (int gap = PER_MS * random_between(random, 20, 120); gap; gap--)
        array_push(out, 0);
    free(samples);
}

SampleList babble_make(uint64_t seed, double seconds)
{
    Random random = {seed};
    SampleList out = {0};
    while ((double)out.count < seconds * VOICE_RATE)
        add_syllable(&out, &random);
    out.count = (size_t)(seconds * VOICE_RATE);
    return out;
}

static void measure_loudness(const SampleList *samples, size_t from, double *out, size_t milliseconds)
{
    for (size_t ms = 0; ms < milliseconds; ms++) {
        double sum = 0;
        for (size_t i = from + ms * PER_MS; i < from + (ms + SMOOTHING_MS) * PER_MS && i < samples->count;
             i++)
            sum += (double)samples->items[i] * samples->items[i];
        out[ms] = sqrt(sum);
    }
}

static double correlation(const double *a, const double *b)
{
    double sum_a = 0, sum_b = 0, squares_a = 0, squares_b = 0, products = 0;
    for (int i = 0; i < WINDOW_MS; i++) {
        sum_a += a[i];
        sum_b += b[i];
        squares_a += a[i] * a[i];
        squares_b += b[i] * b[i];
        products += a[i] * b[i];
    }
    return (WINDOW_MS * products - sum_a * sum_b) /
           sqrt(fmax((WINDOW_MS * squares_a - sum_a * sum_a) * (WINDOW_MS * squares_b - sum_b * sum_b), 1));
}

Echo babble_find(const SampleList *said, const SampleList *heard, size_t from)
{
    double ours[WINDOW_MS], theirs[WINDOW_MS + LONGEST_DELAY_MS];
    measure_loudness(said, from, ours, COUNT_OF(ours));
    measure_loudness(heard, from, theirs, COUNT_OF(theirs));
    Echo best = {0, -1};
    for (int delay = 0; delay <= LONGEST_DELAY_MS; delay++) {
        const double likeness = correlation(ours, theirs + delay);
        best = likeness > best.likeness ? (Echo){delay, likeness} : best;
    }
    return best;
}

void babble_record(SampleList *heard, const float *stereo, int frames)
{
    for (const float *at = stereo; frames >= DECIMATION; frames -= DECIMATION) {
        float sum = 0;
        for (int i = 0; i < 2 * DECIMATION; i++)
            sum += *at++;
        array_push(heard, (int16_t)(float_clamp(sum / (2 * DECIMATION), -1, 1) * INT16_MAX));
    }
}
