// Gates that notice a change. The first value that one sees is none.
#include "wires/gates/run.h"

enum { BEFORE, HAS_SEEN, LATEST };
enum { CHANGES, EDGES };

// Bit n: output n pulses.
static unsigned pulses(const GateRun *run)
{
    const Signal *now = &run->in[0], *before = &run->memory[BEFORE];
    if (run->gate->variant == CHANGES)
        return !signals_are_identical(now, before);
    return now->parts[0] > before->parts[0] ? 1 : now->parts[0] < before->parts[0] ? 2 : 0;
}

static void see_first(GateRun *run)
{
    if (run->memory[HAS_SEEN].integer)
        return;
    run->memory[HAS_SEEN].integer = true;
    signal_replace(&run->memory[BEFORE], signal_copy(&run->in[0]));
    if (run->state->memory_count > LATEST)
        signal_replace(&run->memory[LATEST], signal_copy(&run->in[0]));
}

static void compare(GateRun *run)
{
    see_first(run);
    for (int i = 0; run->gate->outputs[i].name; i++)
        run_give(run, i, signal_bool(pulses(run) >> i & 1));
}

static void note_latest(GateRun *run)
{
    signal_replace(&run->memory[LATEST], signal_copy(&run->in[0]));
    if (pulses(run))
        run_wake_next_tick(run);
}

static void move_on(GateRun *run)
{
    signal_replace(&run->memory[BEFORE], signal_copy(&run->memory[LATEST]));
    run_settle_again(run);
}

static void look_when_settled(GateRun *run)
{
    see_first(run);
    if (pulses(run))
        run_soon(run, STEP_OWN);
}

ON_EXEC(fire_on_change)
{
    const unsigned outputs = pulses(run);
    signal_replace(&run->memory[BEFORE], signal_copy(&run->in[0]));
    if (outputs)
        run_fire(run, outputs == 2);
}

// clang-format off
#define AS_BOOL(kind) .variant = (kind), DOES(.wake = move_on, .settle = compare, .sample = note_latest), \
    .memory = {PORT("Before", ANY), PORT("bHasSeen", BOOL), PORT("Latest", ANY)}
#define AS_EXEC(kind) .variant = (kind), DOES(.settle = look_when_settled, .exec = fire_on_change), \
    .memory = {PORT("Before", ANY), PORT("bHasSeen", BOOL)}

const Gate detector_gates[] = {
    {"Expr_ChangeDetector", "True in a tick in which its input has changed.", ONE(ANY), {PORT("bPulseOnChange", BOOL)}, AS_BOOL(CHANGES)},
    {"Expr_ChangeDetectorExec", "Fires when its input changes.", ONE(ANY), {PORT("OnChanged", EXEC)}, AS_EXEC(CHANGES)},
    {"Expr_EdgeDetector", "True in a tick in which its input has risen, or fallen.", ONE(FLOAT),
     {PORT("bPulseOnRisingEdge", BOOL), PORT("bPulseOnFallingEdge", BOOL)}, AS_BOOL(EDGES)},
    {"Expr_EdgeDetectorExec", "Fires when its input rises, or falls.", ONE(FLOAT),
     {PORT("OnRisingEdge", EXEC), PORT("OnFallingEdge", EXEC)}, AS_EXEC(EDGES)},
    {0},
};
// clang-format on
