// Gates that wait, count time, or move a value over time.
#include "wires/easing.h"
#include "wires/gates/run.h"
#include "world/avatar.h"

#include <math.h>
#include <string.h>
#include <time.h>

#define TICK_SECONDS (1.0 / TICKS_PER_SECOND)

static bool has_fired(const Signal *signal)
{
    return signal->type == SIGNAL_EXEC && signal->integer;
}

static void count_down(GateRun *run)
{
    Signal *memory = run->memory;
    if (!memory[BUFFER_IS_PENDING].integer)
        return;
    if (memory[BUFFER_LEFT].integer > 1) {
        memory[BUFFER_LEFT].integer--;
        run_wake_next_tick(run);
        return;
    }
    if (has_fired(&memory[BUFFER_PENDING]))
        run_soon(run, STEP_OWN);
    else
        run_give(run, 0, signal_copy(&memory[BUFFER_PENDING]));
    signal_release(&memory[BUFFER_PENDING]);
    memory[BUFFER_IS_PENDING].integer = memory[BUFFER_LEFT].integer = 0;
}

// A change during the wait is taken up after it, so a short pulse is stretched and never lost.
static void take_input(GateRun *run)
{
    const Signal *in = run->in, *input = &in[BUFFER_INPUT], *output = run_output(run, 0);
    const bool is_news = input->type == SIGNAL_EXEC ? input->integer || output->type != SIGNAL_EXEC
                                                    : !signals_are_identical(input, output);
    if (run->memory[BUFFER_IS_PENDING].integer || !is_news)
        return;
    const bool waits_as_zero = !signal_truth(input) && signal_number(&in[BUFFER_ZERO_WAIT]) >= 0;
    signal_replace(&run->memory[BUFFER_PENDING], signal_copy(input));
    run->memory[BUFFER_IS_PENDING].integer = true;
    // That an exec wire is at rest is no value to wait for.
    run->memory[BUFFER_LEFT].integer = ticks_of_wait(&in[waits_as_zero ? BUFFER_ZERO_WAIT : BUFFER_WAIT]);
    if (input->type == SIGNAL_EXEC && !input->integer)
        run->memory[BUFFER_LEFT].integer = 1;
    run_wake_next_tick(run);
}

ON_EXEC(fire_first)
{
    run_fire(run, 0);
}

static void keep_awake(GateRun *run)
{
    run_wake_next_tick(run);
}

static void beat(GateRun *run)
{
    if (!run->in[1].integer)
        return;
    const bool is_due = run->memory[0].integer >= ticks_of_wait(&run->in[0]) - 1;
    run->memory[0].integer = is_due ? 0 : run->memory[0].integer + 1;
    if (is_due)
        run_soon(run, STEP_OWN);
}

static void keep_beating(GateRun *run)
{
    if (run->in[1].integer)
        run_wake_next_tick(run);
    else
        run->memory[0].integer = 0;
}

enum { TIMER_LIMIT, TIMER_PAUSE, TIMER_RESTART, TIMER_RESUME };
enum { TIMER_EXPIRED, TIMER_TIME };

static void time_passes(GateRun *run)
{
    if (!run->memory[0].integer)
        return;
    const double limit = run->in[TIMER_LIMIT].parts[0],
                 time = run_output(run, TIMER_TIME)->parts[0] + TICK_SECONDS;
    const bool has_expired = limit > 0 && time >= limit - 1e-7;
    run_give(run, TIMER_TIME, signal_float(has_expired ? limit : time));
    run->memory[0].integer = !has_expired;
    if (has_expired)
        run_soon(run, STEP_OWN);
    else
        run_wake_next_tick(run);
}

ON_EXEC(work_timer)
{
    if (step == STEP_OWN) {
        run_fire(run, TIMER_EXPIRED);
        return;
    }
    if (step == TIMER_RESTART)
        run_give(run, TIMER_TIME, signal_float(0));
    run->memory[0].integer = step != TIMER_PAUSE;
    run_wake_next_tick(run);
}

// A float, or a compound.
static Signal smooth_of(const Signal *target)
{
    return signal_convert(target, signal_is_compound(target) ? target->type : SIGNAL_FLOAT);
}

enum { TWEEN_TARGET, TWEEN_DURATION, TWEEN_FUNCTION, TWEEN_DIRECTION };
enum { TWEEN_VALUE, TWEEN_ARRIVED };
enum { TWEEN_START, TWEEN_ELAPSED, TWEEN_GOAL, TWEEN_IS_MOVING };

static void aim_tween(GateRun *run)
{
    const Signal goal = smooth_of(&run->in[TWEEN_TARGET]),
                 value = signal_convert(run_output(run, TWEEN_VALUE), goal.type);
    if (!signals_are_identical(&goal, &run->memory[TWEEN_GOAL])) {
        signal_replace(&run->memory[TWEEN_START], value);
        signal_replace(&run->memory[TWEEN_GOAL], goal);
        run->memory[TWEEN_ELAPSED].parts[0] = 0;
        run->memory[TWEEN_IS_MOVING].integer = !signals_are_identical(&goal, &value);
    }
    if (run->memory[TWEEN_IS_MOVING].integer)
        run_wake_next_tick(run);
}

static void move_tween(GateRun *run)
{
    Signal *memory = run->memory;
    if (!memory[TWEEN_IS_MOVING].integer)
        return;
    const double duration = run->in[TWEEN_DURATION].parts[0],
                 elapsed = memory[TWEEN_ELAPSED].parts[0] += TICK_SECONDS;
    Signal value = smooth_of(&memory[TWEEN_GOAL]);
    if (elapsed >= duration - 1e-7) {
        memory[TWEEN_IS_MOVING].integer = false;
        run_soon(run, STEP_OWN);
    } else {
        const double share =
            ease(run->in[TWEEN_FUNCTION].integer, run->in[TWEEN_DIRECTION].integer, elapsed / duration);
        for (int i = 0; i < signal_part_count(value.type); i++)
            value.parts[i] = memory[TWEEN_START].parts[i] * (1 - share) + value.parts[i] * share;
    }
    run_give(run, TWEEN_VALUE, value);
}

ON_EXEC(arrive)
{
    run_fire(run, TWEEN_ARRIVED);
}

// A critically damped spring, solved exactly for one tick.
static void damp(GateRun *run)
{
    const Signal target = smooth_of(&run->memory[1]);
    Signal value = signal_convert(run_output(run, 0), target.type);
    const double rate = 2 / fmax(run->in[1].parts[0], 1e-4), decay = exp(-rate * TICK_SECONDS);
    double *velocity = run->memory[0].parts;
    for (int i = 0; run->memory[1].type && i < signal_part_count(target.type); i++) {
        const double gap = value.parts[i] - target.parts[i],
                     drift = (velocity[i] + rate * gap) * TICK_SECONDS, left = (gap + drift) * decay,
                     speed = (velocity[i] - rate * drift) * decay;
        const bool rests =
            !(fabs(left) + fabs(speed) > 1e-7 * (1 + fabs(target.parts[i]))) || !isfinite(speed);
        value.parts[i] = target.parts[i] + (rests ? 0 : left);
        velocity[i] = rests ? 0 : speed;
    }
    if (run->memory[1].type)
        run_give(run, 0, value);
}

static void aim_damper(GateRun *run)
{
    signal_replace(&run->memory[1], smooth_of(&run->in[0]));
    if (!signals_are_identical(&run->memory[1], run_output(run, 0)) || signal_truth(&run->memory[0]))
        run_wake_next_tick(run);
}

static void give_tick_length(GateRun *run)
{
    run_give(run, 0, signal_float(TICK_SECONDS));
}

static void give_uptime(GateRun *run)
{
    run_give(run, 0, signal_float((double)run_tick(run) * TICK_SECONDS));
}

static void give_date(GateRun *run)
{
    run_give(run, 0, signal_int(run_unix_time(run)));
}

// Only conversions that are short, and the same on every machine.
static bool is_date_format(const char *format)
{
    for (const char *at = strchr(format, '%'); at; at = strchr(at + 2, '%'))
        if (!at[1] || !strchr("aAbBCdDeFgGhHIjmMnpRStTuUVwWyY%", at[1]))
            return false;
    return true;
}

// Always in UTC: a circuit must give the same on every host.
EVALUATOR(format_date)
{
    const time_t time = (time_t)in[0].integer;
    struct tm parts;
    char text[1024];
    size_t size = 0;
    if (fabs(signal_number(&in[0])) < 1e15 && is_date_format(signal_text(&in[1])) &&
        gmtime_r(&time, &parts)) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
        size = strftime(text, sizeof text, signal_text(&in[1]), &parts);
#pragma GCC diagnostic pop
    }
    out[0] = signal_string_of(text, size);
    out[1] = signal_bool(size);
    return true;
}

// clang-format off
#define BUFFER(key, help, unit, type_of_wait, wait) \
    {key, help, {LATE("Input", ANY, 0), WAIT(unit "ToWait", type_of_wait, wait), WAIT("Zero" unit "ToWait", type_of_wait, -1)}, \
     {KEPT("Output", ANY)}, .role = ROLE_BUFFER, .does = {.wake = count_down, .exec = fire_first, .sample = take_input}, \
     .memory = {SETTING("Buffered", ANY, 0), SETTING("bHasQueued", BOOL, 0), PORT("TicksLeft", INT)}, .type = PSEUDO(key)}

const Gate time_gates[] = {
    BUFFER("BufferTicks", "Follows its input after some ticks, one at least. A zero has a wait of its own, unless that is -1. It can close a cycle.", "Ticks", INT, 0),
    BUFFER("BufferSeconds", "Follows its input after some seconds. A zero has a wait of its own, unless that is -1. It can close a cycle.", "Seconds", FLOAT, 1),
    {"Clock", "Fires at each interval while it is enabled.",
     {PRESET("IntervalSeconds", FLOAT, 1), PRESET("bEnabled", BOOL, 1)}, {PORT("Pulse", EXEC)},
     DOES(.wake = beat, .exec = fire_first, .sample = keep_beating), .memory = {PORT("Ticks", INT)}, .type = "BrickComponentType_Clock"},
    {"Timer", "A stopwatch. It fires and stops at its limit, if that is above zero.",
     {PRESET("Limit", FLOAT, 1), PORT("Pause", EXEC), PORT("Restart", EXEC), PORT("Resume", EXEC)}, {PORT("Expired", EXEC), KEPT("Time", FLOAT)},
     DOES(.wake = time_passes, .exec = work_timer), .memory = {SETTING("bRunning", BOOL, 0)}, .type = PSEUDO("Timer")},
    {"Tween", "Moves to each new target along a curve, and fires when it is there.",
     {PORT("Target", ANY), PRESET("Duration", FLOAT, 1), {"Function", SIGNAL_ENUM, .text = "EBREasingFunction"}, {"Direction", SIGNAL_ENUM, .text = "EBREasingDirection"}},
     {KEPT("Value", ANY), PORT("Arrived", EXEC)}, DOES(.wake = move_tween, .exec = arrive, .sample = aim_tween),
     .memory = {SETTING("StartValue", ANY, 0), SETTING("Elapsed", FLOAT, 0), PORT("Goal", ANY), PORT("bMoving", BOOL)}, .type = PSEUDO("Tween")},
    {"Dampen", "Follows its target smoothly, and does not overshoot.",
     {PORT("Target", ANY), PRESET("SmoothTime", FLOAT, 0.3)}, {KEPT("Value", ANY)}, DOES(.wake = damp, .sample = aim_damper),
     .memory = {PORT("Speed", QUAT), PORT("Goal", ANY)}, .type = PSEUDO("Dampen")},
    {"DeltaTime", "The seconds in a tick.", .outputs = {PORT("DeltaTime", FLOAT)}, DOES(.settle = give_tick_length)},
    {"ServerUptime", "The seconds for which this world's circuits have run.", .outputs = {PORT("Uptime", FLOAT)},
     DOES(.wake = give_uptime, .sample = keep_awake)},
    {"GetUnixEpoch", "The seconds since 1970.", .outputs = {PORT("UnixEpoch", INT)}, DOES(.wake = give_date, .sample = keep_awake)},
    {"FormatDate", "Writes seconds since 1970 as a date in UTC, as C's strftime does.",
     {PORT("UnixEpoch", INT), {"Format", SIGNAL_STRING, .text = "%Y-%m-%d %H:%M:%S"}, PORT("bUseUTC", BOOL)},
     {PORT("Output", STRING), PORT("bSuccess", BOOL)}, .evaluate = format_date},
    {0},
};
// clang-format on
