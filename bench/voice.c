// The players of `bench net`, of whom every fifth speaks without a pause, in turns with as long a silence.
//
// Two stand at the spawn, and the one's voice takes the game's whole path to the other's ears, as often as a
// client's loop runs. The other speakers' frames were made by the same encoder beforehand, to leave the
// processors to the server.
#include "audio/heard_voices.h"
#include "audio/speech.h"
#include "base/text.h"
#include "bench/babble.h"
#include "bench/throng.h"
#include "formats/save.h"
#include "platform/clock.h"

enum {
    SPEAKERS = 20,
    PER_SPEAKER = PLAYERS / SPEAKERS,
    MOUTH = 0, // the two who stand
    EAR = 1,
    SPREADING_SECONDS = 5,
    TURNS = 3,
    TURN_SECONDS = 5,
    DEVICE_FRAMES = MIXER_MEMORY_RATE / 100, // that a sound card takes at once
};
#define LOOP_NS (4 * NS_PER_SECOND / 1000)

static const SpeechGate open_gate = {.is_pressed = true, .gain = 1, .suppresses_noise = true};

typedef struct {
    Mixer *mixer;
    VoiceFrameList recorded[SPEAKERS];
    TimeList delays_ms;
    double least_likeness;
    uint64_t bytes_up[PHASE_OVER], bytes_down[PHASE_OVER]; // of speakers; of all
} Study;

// One turn.
typedef struct {
    Speech *speech;
    SampleList said, heard;
    HeardVoiceList voices;
    VoiceFrameList arrived;
    size_t spoken, sent[SPEAKERS];
} Talk;

static void send_frame(ScriptedPlayer *player, const VoiceFrame *frame)
{
    link_send(player->link, &(Message){.kind = MESSAGE_SPEAK, .spoken = *frame}, NULL);
}

static void speak(Throng *run, const Study *study, Talk *talk, size_t sample)
{
    for (size_t i = 1; i < SPEAKERS; i++) // out of step, as people are
        while (talk->sent[i] < study->recorded[i].count &&
               (talk->sent[i] * SPEAKERS + i) * VOICE_FRAME_SAMPLES / SPEAKERS < sample)
            send_frame(&run->players[i * PER_SPEAKER], &study->recorded[i].items[talk->sent[i]++]);
    VoiceFrameList frames = {0};
    sample = sample < talk->said.count ? sample : talk->said.count;
    speech_put(talk->speech, &open_gate, talk->said.items + talk->spoken, sample - talk->spoken, &frames);
    talk->spoken = sample;
    for (size_t i = 0; i < frames.count; i++)
        send_frame(&run->players[MOUTH], &frames.items[i]);
    array_free(&frames);
    for (size_t i = 0; i < SPEAKERS; i++)
        scripted_player_pump(&run->players[i * PER_SPEAKER], clock_now());
}

// Only the one voice is played, so that it can be found again.
static void hear(Throng *run, const Study *study, Talk *talk, size_t sample)
{
    scripted_player_pump(&run->players[EAR], clock_now());
    for (size_t i = 0; i < talk->arrived.count; i++)
        if (talk->arrived.items[i].speaker == run->players[MOUTH].id)
            heard_voices_take(&talk->voices, study->mixer, &talk->arrived.items[i]);
    talk->arrived.count = 0;
    for (size_t i = 0; i < talk->voices.count; i++)
        heard_voice_play(&talk->voices.items[i], study->mixer, vec3(50, 0, 0), 1000);
    mixer_update(study->mixer, 0);
    for (float stereo[2 * DEVICE_FRAMES]; talk->heard.count <= sample;) {
        mixer_render(study->mixer, stereo, DEVICE_FRAMES);
        babble_record(&talk->heard, stereo, DEVICE_FRAMES);
    }
}

static size_t samples_since(int64_t start)
{
    return (size_t)(clock_seconds_since(start) * VOICE_RATE);
}

static void converse(Throng *run, Study *study, int turn)
{
    Talk talk = {speech_create(), .said = babble_make((uint64_t)turn + 100, TURN_SECONDS)};
    run->players[EAR].voices = &talk.arrived;
    for (const int64_t start = clock_now(); talk.spoken < talk.said.count;) {
        const int64_t next = clock_now() + LOOP_NS;
        speak(run, study, &talk, samples_since(start));
        hear(run, study, &talk, samples_since(start));
        for (int due = pacer_take(&run->pacer, clock_now()); due > 0; due--)
            for (int i = 0; i < run->count; i++)
                scripted_player_tick(&run->players[i], true, clock_now());
        clock_sleep_until(next < pacer_deadline(&run->pacer) ? next : pacer_deadline(&run->pacer));
    }
    for (size_t second = 0; second + 1 < TURN_SECONDS; second++) {
        const Echo echo = babble_find(&talk.said, &talk.heard, second * VOICE_RATE + VOICE_RATE / 2);
        array_push(&study->delays_ms, echo.delay_ms);
        study->least_likeness = fmin(study->least_likeness, echo.likeness);
    }
    run->players[EAR].voices = NULL;
    mixer_silence(study->mixer);
    speech_destroy(talk.speech);
    heard_voices_free(&talk.voices);
    array_free(&talk.said);
    array_free(&talk.heard);
    array_free(&talk.arrived);
}

static void count_bytes(const Throng *run, Study *study, int sign)
{
    for (int i = 0; i < PLAYERS; i++) {
        const Traffic traffic = pipe_traffic(link_pipe(run->players[i].link));
        study->bytes_up[run->phase] += i % PER_SPEAKER ? 0 : (uint64_t)sign * traffic.bytes_sent;
        study->bytes_down[run->phase] += (uint64_t)sign * traffic.bytes_received;
    }
}

static void report(Throng *run, Bench *bench, Study *study)
{
    const double to_kbit = 8.0 / 1000 / (TURNS * TURN_SECONDS);
    int present = 0;
    uint64_t frames = 0;
    for (int i = 0; i < PLAYERS; i++) {
        present += run->players[i].failure.code == ERR_NONE;
        frames += run->players[i].voice_frames;
    }
    bench_put_count(bench, "players", present);
    bench_put_count(bench, "speakers", SPEAKERS);
    bench_put_number(bench, "voices_per_listener",
                     (double)frames * VOICE_FRAME_SAMPLES / VOICE_RATE / (TURNS * TURN_SECONDS * PLAYERS));
    bench_put_number(bench, "kbit_per_speaker",
                     (double)(study->bytes_up[PHASE_SPEAKING] - study->bytes_up[PHASE_PLAYING]) * to_kbit /
                         SPEAKERS);
    bench_put_number(bench, "kbit_per_listener",
                     ((double)study->bytes_down[PHASE_SPEAKING] - (double)study->bytes_down[PHASE_PLAYING]) *
                         to_kbit / PLAYERS);
    bench_put_number(bench, "latency_ms", percentile(&study->delays_ms, 50));
    bench_put_number(bench, "latency_worst_ms", percentile(&study->delays_ms, 100));
    bench_put_number(bench, "least_likeness", study->least_likeness);
    const double silent = mean_of(&run->tick_ms[PHASE_PLAYING]),
                 speaking = mean_of(&run->tick_ms[PHASE_SPEAKING]);
    bench_put_number(bench, "silent_tick_ms", silent);
    bench_put_number(bench, "speaking_tick_ms", speaking);
    bench_put_number(bench, "tick_ratio", speaking / silent);
    bench_put_number(bench, "silent_port_ms", mean_of(&run->port_ms[PHASE_PLAYING]));
    bench_put_number(bench, "speaking_port_ms", mean_of(&run->port_ms[PHASE_SPEAKING]));
}

static void measure(Throng *run, Bench *bench, void *context)
{
    Study *study = context;
    for (int i = 0; i < PLAYERS; i++)
        link_send(run->players[i].link, &(Message){.kind = MESSAGE_EARS, .ears.are_open = true}, NULL);
    for (int i = MOUTH; i <= EAR; i++) {
        run->players[i].stands_still = true;
        link_send(run->players[i].link, &(Message){.kind = MESSAGE_RESPAWN}, NULL);
    }
    throng_tick(run, SPREADING_SECONDS * TICKS_PER_SECOND);
    for (int half = 0; half < 2 * TURNS; half++) {
        run->phase = half % 2 ? PHASE_SPEAKING : PHASE_PLAYING;
        count_bytes(run, study, -1);
        if (half % 2)
            converse(run, study, half / 2);
        else
            throng_tick(run, TURN_SECONDS * TICKS_PER_SECOND);
        count_bytes(run, study, 1);
        progress_report(bench->progress, 2 * TURNS + half + 1, 4 * TURNS);
    }
    throng_halt(run);
    report(run, bench, study);
}

static Err run_voice(Bench *bench, Error *error)
{
    Study study = {.least_likeness = 1};
    for (size_t i = 1; i < SPEAKERS; i++) {
        Speech *speech = speech_create();
        SampleList said = babble_make(i, TURN_SECONDS);
        speech_put(speech, &open_gate, said.items, said.count, &study.recorded[i]);
        speech_destroy(speech);
        array_free(&said);
    }
    Err result = mixer_open_in_memory(&study.mixer, error);
    if (result == ERR_NONE)
        mixer_listen(study.mixer, &(Hearer){.volumes[CATEGORY_VOICE] = 1});
    World *world = NULL;
    result = result ? result : throng_world(bench, &world, error);
    result = result ? result : throng_run(bench, world, PLAYERS, measure, &study, error);
    mixer_close(study.mixer);
    for (size_t i = 0; i < SPEAKERS; i++)
        array_free(&study.recorded[i]);
    array_free(&study.delays_ms);

    return result;
}

const Benchmark voice_benchmark = {
    .name = "voice",
    .summary = "A hundred players of whom twenty speak, against the same in silence.",
    .world = BENCH_NO_WORLD,
    .run = run_voice,
};
