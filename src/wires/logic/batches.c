#include "wires/logic/batches.h"

#include "wires/logic/schedule.h"

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

enum { WINDOW_WORDS = 4 };

// One operand of each table of a batch.
typedef struct {
    uint8_t places[LANES];  // the byte in its window, and above that the bit
    uint8_t windows[LANES]; // which of the operand's windows
} Operand;

typedef struct {
    Operand operands[TABLE_INPUTS];
    uint8_t truths[2][LANES]; // where the last operand is 0, and 1
} Batch;

struct Batches {
    uint32_t input_words, batch_count, output_words;
    Batch *batches;
    Operand *outputs;
    // For each batch its number of rounds, and then for each round the first word of a window for each
    // operand. The same for each word of outputs, which has one operand.
    ARRAY(uint16_t) windows;
    uint32_t *words;
};

typedef struct {
    uint16_t first_words[LANES];
    uint16_t count;
} Windows;

// Covers the bits with the fewest windows, from the latest word back.
static Windows cover(const uint32_t *bits, uint32_t count, Operand *operand)
{
    Windows windows = {0};
    for (uint32_t left = (uint32_t)(((uint64_t)1 << count) - 1); left; windows.count++) {
        uint32_t last = 0;
        for (uint32_t lanes = left; lanes; lanes &= lanes - 1)
            last = bits[__builtin_ctz(lanes)] > last ? bits[__builtin_ctz(lanes)] : last;
        const uint32_t first = last / LANES < WINDOW_WORDS ? 0 : last / LANES + 1 - WINDOW_WORDS;
        windows.first_words[windows.count] = (uint16_t)first;
        for (uint32_t lanes = left; lanes; lanes &= lanes - 1) {
            const int lane = __builtin_ctz(lanes);
            if (bits[lane] < first * LANES)
                continue;
            const uint32_t bit = bits[lane] - first * LANES;
            operand->places[lane] = (uint8_t)(bit / 8 | bit % 8 << 4);
            operand->windows[lane] = (uint8_t)windows.count;
            left &= ~(1U << lane);
        }
    }
    return windows;
}

// Returns its rounds.
static uint32_t add_batch(Batches *batches, const ScheduledBatch *scheduled, Batch *batch)
{
    Windows windows[TABLE_INPUTS];
    uint16_t rounds = 0;
    for (int i = 0; i < TABLE_INPUTS; i++) {
        windows[i] = cover(scheduled->operands[i], scheduled->count, &batch->operands[i]);
        rounds = windows[i].count > rounds ? windows[i].count : rounds;
    }
    array_push(&batches->windows, rounds);
    for (int round = 0; round < rounds; round++)
        for (int i = 0; i < TABLE_INPUTS; i++)
            array_push(&batches->windows, windows[i].first_words[round]);
    for (uint32_t lane = 0; lane < scheduled->count; lane++)
        for (int half = 0; half < 2; half++)
            batch->truths[half][lane] = (uint8_t)(scheduled->truths[lane] >> 8 * half);
    return rounds;
}

static void add_outputs(Batches *batches, const uint32_t *bits, uint32_t count, Operand *operand)
{
    const Windows windows = cover(bits, count < LANES ? count : LANES, operand);
    array_push(&batches->windows, windows.count);
    for (int i = 0; i < windows.count; i++)
        array_push(&batches->windows, windows.first_words[i]);
}

Batches *batches_of(const TableList *list, uint32_t input_count, uint32_t output_count)
{
    // In cycles, about.
    enum { TABLE_COST = 4, BATCH_COST = 12, ROUND_COST = 5, LEVEL_COST = 30 };
    const size_t plain_cost = TABLE_COST * list->tables.count;
    Schedule schedule = {0};
    if (!__builtin_cpu_supports("avx2") || plain_cost < 4 * (size_t)LEVEL_COST ||
        !schedule_tables(list, input_count, output_count,
                         (uint32_t)(plain_cost / (LEVEL_COST + BATCH_COST + ROUND_COST)), &schedule))
        return NULL;
    Batches *batches = NEW(Batches);
    *batches = (Batches){(input_count + LANES - 1) / LANES, (uint32_t)schedule.batches.count,
                         (output_count + LANES - 1) / LANES, .words = NULL};
    batches->batches = NEW_ARRAY(Batch, batches->batch_count);
    batches->outputs = NEW_ARRAY(Operand, batches->output_words);
    batches->words = NEW_ARRAY(uint32_t, batches->input_words + batches->batch_count + WINDOW_WORDS);
    size_t cost = (size_t)LEVEL_COST * schedule.levels;
    for (uint32_t i = 0; i < batches->batch_count; i++)
        cost +=
            BATCH_COST + ROUND_COST * add_batch(batches, &schedule.batches.items[i], &batches->batches[i]);
    for (uint32_t i = 0; i < batches->output_words; i++)
        add_outputs(batches, schedule.outputs + (size_t)i * LANES, output_count - i * LANES,
                    &batches->outputs[i]);
    schedule_free(&schedule);
    if (cost < plain_cost)
        return batches;
    batches_destroy(batches);
    return NULL;
}

void batches_destroy(Batches *batches)
{
    if (!batches)
        return;
    free(batches->batches);
    free(batches->outputs);
    array_free(&batches->windows);
    free(batches->words);
    free(batches);
}

AVX2 static inline __m256i load(const uint8_t *bytes)
{
    return _mm256_loadu_si256((const __m256i *)bytes);
}

AVX2 static inline __m256i shuffled(const uint32_t *window, const Operand *operand)
{
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)window)),
                               load(operand->places));
}

AVX2 static inline __m256i take(__m256i bytes, const uint32_t *window, const Operand *operand, __m256i round)
{
    return _mm256_blendv_epi8(bytes, shuffled(window, operand),
                              _mm256_cmpeq_epi8(load(operand->windows), round));
}

AVX2 static inline __m256i bit_masks(__m256i numbers)
{
    return _mm256_shuffle_epi8(_mm256_set1_epi64x((int64_t)0x8040201008040201), numbers);
}

// All ones in each lane whose bit is zero.
AVX2 static inline __m256i zeros_of(__m256i bytes, const Operand *operand)
{
    const __m256i bits = _mm256_and_si256(_mm256_srli_epi16(load(operand->places), 4), _mm256_set1_epi8(7));
    return _mm256_cmpeq_epi8(_mm256_and_si256(bytes, bit_masks(bits)), _mm256_setzero_si256());
}

AVX2 static inline uint32_t run_batch(const Batch *batch, const uint32_t *words, const uint16_t **cursor)
{
    const Operand *operands = batch->operands;
    const uint16_t *window = *cursor + 1, *end = *cursor = window + (size_t)TABLE_INPUTS * window[-1];
    __m256i a = shuffled(words + window[0], &operands[0]), b = shuffled(words + window[1], &operands[1]),
            c = shuffled(words + window[2], &operands[2]), d = shuffled(words + window[3], &operands[3]);
    for (__m256i round = _mm256_setzero_si256(); (window += TABLE_INPUTS) < end;) {
        round = _mm256_add_epi8(round, _mm256_set1_epi8(1));
        a = take(a, words + window[0], &operands[0], round);
        b = take(b, words + window[1], &operands[1], round);
        c = take(c, words + window[2], &operands[2], round);
        d = take(d, words + window[3], &operands[3], round);
    }
    // Each operand rules out half of the rows of the table.
    const __m256i rows = _mm256_and_si256(
        _mm256_and_si256(_mm256_xor_si256(zeros_of(a, &operands[0]), _mm256_set1_epi8((char)0xaa)),
                         _mm256_xor_si256(zeros_of(b, &operands[1]), _mm256_set1_epi8((char)0xcc))),
        _mm256_xor_si256(zeros_of(c, &operands[2]), _mm256_set1_epi8((char)0xf0)));
    const __m256i truths =
        _mm256_blendv_epi8(load(batch->truths[1]), load(batch->truths[0]), zeros_of(d, &operands[3]));
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_and_si256(truths, rows), rows));
}

AVX2 void batches_run(Batches *batches, const uint8_t *inputs, uint8_t *outputs)
{
    uint32_t *words = batches->words, *next = words;
    const uint16_t *window = batches->windows.items;
    for (const uint32_t *end = words + batches->input_words; next < end; inputs += LANES)
        *next++ = (uint32_t)_mm256_movemask_epi8(_mm256_slli_epi16(load(inputs), 7));
    for (const Batch *batch = batches->batches, *end = batch + batches->batch_count; batch < end; batch++)
        *next++ = run_batch(batch, words, &window);
    for (const Operand *operand = batches->outputs, *end = operand + batches->output_words; operand < end;
         operand++, outputs += LANES) {
        __m256i bytes = _mm256_setzero_si256();
        for (int round = 0, rounds = *window++; round < rounds; round++)
            bytes = take(bytes, words + *window++, operand, _mm256_set1_epi8((char)round));
        _mm256_storeu_si256((__m256i *)outputs,
                            _mm256_andnot_si256(zeros_of(bytes, operand), _mm256_set1_epi8(1)));
    }
}
