// From a microphone's samples to frames, and from frames that come badly to an even run of samples.
#include "audio/jitter.h"
#include "audio/speech.h"
#include "base/hash.h"
#include "bench/babble.h"
#include "support/test.h"

enum { FRAMES_A_SECOND = VOICE_RATE / VOICE_FRAME_SAMPLES, STEP = VOICE_RATE / 200 };

static VoiceFrameList frames_of(const SampleList *samples, SpeechGate gate, float *level)
{
    Speech *speech = speech_create();
    VoiceFrameList frames = {0};
    speech_put(speech, &gate, samples->items, samples->count, &frames);
    if (level)
        *level = speech_level(speech);
    speech_destroy(speech);
    return frames;
}

static void add_noise(SampleList *samples, size_t from, size_t count, int size)
{
    Random random = {1};
    while (samples->count < from + count)
        array_push(samples, 0);
    for (size_t i = from; i < from + count; i++)
        samples->items[i] = (int16_t)(samples->items[i] + random_between(&random, -size, size));
}

TEST(nothing_is_sent_without_the_key_or_detection)
{
    SampleList said = babble_make(1, 1);
    float level;
    assert_int_equal(frames_of(&said, (SpeechGate){.gain = 1}, &level).count, 0);
    assert_true(level > -35); // though the meter shows it
    array_free(&said);
}

TEST(steady_noise_is_suppressed)
{
    SampleList noise = {0};
    float raw, suppressed;
    add_noise(&noise, 0, (size_t)4 * VOICE_RATE, 600);
    frames_of(&noise, (SpeechGate){.gain = 1}, &raw);
    frames_of(&noise, (SpeechGate){.gain = 1, .suppresses_noise = true}, &suppressed);
    assert_true(raw > -42 && suppressed < raw - 12);
    array_free(&noise);
}

TEST(detection_sends_speech_in_one_run_and_not_the_noise_around_it)
{
    SampleList said = babble_make(2, 2), room = {0};
    add_noise(&room, 0, (size_t)6 * VOICE_RATE, 150);
    for (size_t i = 0; i < said.count; i++)
        room.items[i + (size_t)2 * VOICE_RATE] =
            (int16_t)(room.items[i + (size_t)2 * VOICE_RATE] + said.items[i]);
    VoiceFrameList frames = frames_of(&room, (SpeechGate){false, true, -42, 1, true}, NULL);
    assert_in_range(frames.count, 2 * FRAMES_A_SECOND, 5 * FRAMES_A_SECOND / 2);
    for (size_t i = 0; i < frames.count; i++)
        assert_int_equal(frames.items[i].is_last, i + 1 == frames.count);
    array_free(&frames);
    array_free(&room);
    array_free(&said);
}

typedef struct {
    SampleList said, heard;
    JitterCounts counts;
    int dry_steps; // in which the device had nothing to play
} Call;

// Frames keep their order. `stall_ms` holds them all up once, after a second.
static Call call_with(uint64_t seed, int seconds, float loss, int jitter_ms, int stall_ms)
{
    Call call = {.said = babble_make(seed, seconds)};
    VoiceFrameList frames = frames_of(&call.said, (SpeechGate){.is_pressed = true, .gain = 1}, NULL);
    Jitter *jitter = jitter_create();
    Random random = {seed};
    SampleList queue = {0};
    size_t next = 0, played = 0;
    for (int ms = 0, due = 20; next < frames.count; ms += 5) {
        SampleList fresh = {0};
        const Playout playout = {(int)(queue.count - played), 2 * STEP};
        for (; next < frames.count && due <= ms && (ms < 1000 || ms >= 1000 + stall_ms); next++) {
            if (random_unit(&random) >= loss)
                jitter_put(jitter, &frames.items[next], playout, &fresh);
            due = 20 * ((int)next + 2) + random_between(&random, 0, jitter_ms);
        }
        jitter_top_up(jitter, playout, &fresh);
        for (size_t i = 0; i < fresh.count; i++)
            array_push(&queue, fresh.items[i]);
        call.dry_steps += queue.count && played + STEP > queue.count;
        for (int i = 0; i < STEP; i++)
            array_push(&call.heard, played < queue.count ? queue.items[played++] : 0);
        array_free(&fresh);
    }
    call.counts = jitter_counts(jitter);
    jitter_destroy(jitter);
    array_free(&queue);
    array_free(&frames);
    return call;
}

static void call_free(Call *call)
{
    array_free(&call->said);
    array_free(&call->heard);
}

TEST(loss_and_jitter_leave_no_gap_and_little_delay)
{
    for (uint64_t seed = 1; seed <= 4; seed++) {
        Call call = call_with(seed, 5, 0.1F, 15 * (int)seed, 0);
        const Echo echo = babble_find(&call.said, &call.heard, (size_t)3 * VOICE_RATE);
        assert_int_equal(call.dry_steps, 0);
        assert_true(call.counts.concealed > 5 && echo.likeness > 0.8 &&
                    echo.delay_ms < 110 + 15 * (double)seed);
        call_free(&call);
    }
}

TEST(the_delay_that_a_stall_leaves_goes_again)
{
    Call calm = call_with(7, 9, 0, 0, 0), stalled = call_with(7, 9, 0, 0, 110);
    const double usual = babble_find(&calm.said, &calm.heard, (size_t)7 * VOICE_RATE).delay_ms;
    assert_true(usual < 65 && !calm.counts.concealed && !calm.counts.dropped);
    assert_true(babble_find(&stalled.said, &stalled.heard, 3 * VOICE_RATE / 2).delay_ms > usual + 50);
    assert_true(babble_find(&stalled.said, &stalled.heard, (size_t)7 * VOICE_RATE).delay_ms <= usual + 21);
    call_free(&calm);
    call_free(&stalled);
}

TEST(random_bytes_and_floods_make_only_so_much_sound)
{
    Jitter *jitter = jitter_create();
    Random random = {3};
    SampleList out = {0};
    for (int i = 0; i < 5000; i++) {
        VoiceFrame frame = {0,
                            (uint8_t)(i + random_between(&random, -2, 9)),
                            i % 97 == 0,
                            (uint8_t)random_between(&random, 0, VOICE_MOST_BYTES),
                            {0}};
        for (int at = 0; at < frame.size; at++)
            frame.opus[at] = (uint8_t)random_next(&random);
        jitter_put(jitter, &frame, (Playout){0, STEP}, &out);
    }
    assert_in_range(out.count, VOICE_FRAME_SAMPLES, VOICE_RATE / 2);
    assert_true(jitter_counts(jitter).dropped > 4900);
    jitter_destroy(jitter);
    array_free(&out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_sent_without_the_key_or_detection),
        cmocka_unit_test(steady_noise_is_suppressed),
        cmocka_unit_test(detection_sends_speech_in_one_run_and_not_the_noise_around_it),
        cmocka_unit_test(loss_and_jitter_leave_no_gap_and_little_delay),
        cmocka_unit_test(the_delay_that_a_stall_leaves_goes_again),
        cmocka_unit_test(random_bytes_and_floods_make_only_so_much_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
