// Gates that carry a firing, with its data, to a later tick: queues, and custom events.
#include "wires/gates/run.h"

#include <string.h>

enum { IN_EXEC = ENTRY_DATA_COUNT, IN_WAIT, IN_TARGET = IN_WAIT, OUT_EXEC = ENTRY_DATA_COUNT };
enum { CLOCK, EVENT_NAME }; // memory. The clock counts ticks while entries wait
enum { QUEUE, OWNERS_EVENT, GLOBAL_EVENT };
enum { ROW_OF_EVENT = 2, ROW_OF_GLOBAL_EVENT };

static size_t weight_of(const Signal *entry)
{
    size_t weight = 0;
    for (int i = 0; i < ENTRY_SIZE; i++)
        weight += signal_weight(&entry[i]);
    return weight;
}

static void release_entry(Signal *entry)
{
    for (int i = 0; i < ENTRY_SIZE; i++)
        signal_release(&entry[i]);
}

static void enqueue(GateRun *run)
{
    const bool is_queue = run->gate->variant == QUEUE;
    SignalList *list = &run->state->list;
    Signal entry[ENTRY_SIZE] = {
        [ENTRY_DUE] = signal_int((int64_t)((uint64_t)run->memory[CLOCK].integer +
                                           (uint64_t)(is_queue ? ticks_of_wait(&run->in[IN_WAIT]) : 1))),
        [ENTRY_TARGET] = is_queue ? (Signal){0} : signal_copy(&run->in[IN_TARGET])};
    for (int i = 0; i < ENTRY_DATA_COUNT; i++)
        entry[ENTRY_DATA + i] = storable(&run->in[i]);
    size_t at = list->count;
    while (at >= ENTRY_SIZE && list->items[at - ENTRY_SIZE + ENTRY_DUE].integer > entry[ENTRY_DUE].integer)
        at -= ENTRY_SIZE;
    if (!run_spend(run, (list->count - at) / 32) ||
        !run_reweigh(run, run->state, run->state->weight + weight_of(entry))) {
        release_entry(entry);
        return;
    }
    array_reserve(list, list->count + ENTRY_SIZE);
    memmove(list->items + at + ENTRY_SIZE, list->items + at, (list->count - at) * sizeof(Signal));
    memcpy(list->items + at, entry, sizeof entry);
    list->count += ENTRY_SIZE;
    run_wake_next_tick(run);
}

static bool has_one_due(const GateRun *run)
{
    const SignalList *list = &run->state->list;
    return list->count >= ENTRY_SIZE && list->items[ENTRY_DUE].integer <= run->memory[CLOCK].integer;
}

static void deliver(GateRun *run)
{
    SignalList *list = &run->state->list;
    if (!has_one_due(run) || !run_spend(run, list->count / 64))
        return;
    Signal entry[ENTRY_SIZE];
    memcpy(entry, list->items, sizeof entry);
    list->count -= ENTRY_SIZE;
    memmove(list->items, list->items + ENTRY_SIZE, list->count * sizeof(Signal));
    run_reweigh(run, run->state, run->state->weight - weight_of(entry));
    run_then(run, STEP_OWN);
    if (run->gate->variant == QUEUE) {
        for (int i = 0; i < ENTRY_DATA_COUNT; i++)
            run_give(run, i, signal_copy(&entry[ENTRY_DATA + i]));
        run_fire(run, OUT_EXEC);
    } else {
        const bool is_global = run->gate->variant == GLOBAL_EVENT;
        run_broadcast(run, &queue_gates[is_global ? ROW_OF_GLOBAL_EVENT : ROW_OF_EVENT],
                      &run->memory[EVENT_NAME], &entry[ENTRY_TARGET], &entry[ENTRY_DATA], is_global);
    }
    release_entry(entry);
}

ON_EXEC(queue)
{
    if (step == STEP_OWN) {
        deliver(run);
        return;
    }
    enqueue(run);
    if (run->gate->variant != QUEUE)
        run_fire(run, 0);
}

static void wait_a_tick(GateRun *run)
{
    Signal *clock = &run->memory[CLOCK];
    clock->integer = run->state->list.count ? (int64_t)((uint64_t)clock->integer + 1) : 0;
    if (has_one_due(run))
        run_soon(run, STEP_OWN);
    if (run->state->list.count)
        run_wake_next_tick(run);
}

// clang-format off
#define EIGHT(make, name) make(name "1"), make(name "2"), make(name "3"), make(name "4"), make(name "5"), make(name "6"), make(name "7"), make(name "8")
#define DATA_IN(name) LATE(name, ANY, 0)
#define DATA_OUT(name) PORT(name, ANY)
#define OUTPUTS {EIGHT(DATA_OUT, "DataOut"), EXEC_OUT}
#define QUEUE_ROW(key, help, wait, type_of_wait) \
    {key, help, {EIGHT(DATA_IN, "DataIn"), LATE("ExecIn", EXEC, 0), WAIT(wait, type_of_wait, 1)}, OUTPUTS, .variant = QUEUE, \
     DOES(.wake = wait_a_tick, .exec = queue), .memory = {PORT("Clock", INT)}, .type = PSEUDO(key)}
#define EVENT_ROW(key, help) \
    {key, help, {SETTING("EventName", STRING, 0), SETTING("bIsObjectEvent", BOOL, 0)}, OUTPUTS, .role = ROLE_STATEFUL, \
     .type = PSEUDO(key), .data_type = "WireGraphPseudo_CustomEvent"}
#define SENDER_ROW(key, help, reach) \
    {key, help, {EIGHT(DATA_IN, "DataIn"), PORT("ExecIn", EXEC), LATE("Target", OBJECT, 0)}, {EXEC_OUT}, .variant = (reach), \
     DOES(.wake = wait_a_tick, .exec = queue), .memory = {PORT("Clock", INT), SETTING("EventName", STRING, 0)}, \
     .type = PSEUDO(key), .data_type = "WireGraphPseudo_SendCustomEvent"}

const Gate queue_gates[] = {
    QUEUE_ROW("QueueTicks", "Repeats each firing, with its data, some ticks later. It can close a cycle.", "TicksToWait", INT),
    QUEUE_ROW("QueueSeconds", "Repeats each firing, with its data, some seconds later. It can close a cycle.", "SecondsToWait", FLOAT),
    [ROW_OF_EVENT] = EVENT_ROW("CustomEvent", "Fires in the tick after a gate of the same owner sent an event of its name."),
    [ROW_OF_GLOBAL_EVENT] = EVENT_ROW("CustomEvent_Global", "Fires in the tick after anybody's gate sent a global event of its name."),
    SENDER_ROW("SendCustomEvent", "Sends an event, with data, to its owner's gates.", OWNERS_EVENT),
    SENDER_ROW("SendCustomEvent_Global", "Sends an event, with data, to everybody's gates.", GLOBAL_EVENT),
    {0},
};
// clang-format on
