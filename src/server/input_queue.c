#include "server/input_queue.h"

// Ticks.
enum {
    PATIENCE = 15, // then the player goes on with no keys held
    MOST_OWED = 30,
    PERIOD = 2 * TICKS_PER_SECOND,
    TRIM_INTERVAL = 8, // a surplus is worked off this slowly, so that others hardly see it
};

// Inputs in the queue, counting the one that is next.
typedef struct {
    int32_t least;   // to keep at the worst moment of a period
    int32_t resting; // to keep while trimming is free
    int32_t most;    // more are worked off at once
} Depths;

static const Depths near_depths = {1, 1, 3}, remote_depths = {2, 4, 14};

static PlayerInput peek(const InputQueue *queue)
{
    return input_unpack(queue->items[queue->first].input);
}

static void drop(InputQueue *queue)
{
    queue->taken = queue->items[queue->first].sequence;
    queue->first = (queue->first + 1) % INPUT_QUEUE_LENGTH;
    queue->count--;
}

static void pass_over(InputQueue *queue)
{
    const PlayerInput input = peek(queue);
    input_latch_put(&queue->passed_over, &input);
    drop(queue);
}

static PlayerInput pop(InputQueue *queue)
{
    pass_over(queue);
    return input_latch_take(&queue->passed_over);
}

void input_queue_restart(InputQueue *queue)
{
    *queue = (InputQueue){.patience = PATIENCE};
}

void input_queue_put(InputQueue *queue, const Inputs *inputs)
{
    for (uint32_t i = 0; i < inputs->count; i++) {
        const uint32_t sequence = inputs->skipped + 1 + i;
        if (sequence <= queue->received)
            continue;
        if (queue->count == INPUT_QUEUE_LENGTH)
            pass_over(queue);
        queue->items[(queue->first + queue->count++) % INPUT_QUEUE_LENGTH] =
            (QueuedInput){sequence, inputs->items[i]};
        queue->received = sequence;
    }
}

void input_queue_discard(InputQueue *queue)
{
    *queue = (InputQueue){.taken = queue->received, .received = queue->received};
}

static void skip_idle_inputs(InputQueue *queue, const PlayerState *state, int32_t depth)
{
    while (queue->count > depth) {
        const PlayerInput input = peek(queue);
        if (!player_input_is_idle(&input, state))
            return;
        drop(queue);
        queue->owed -= queue->owed > 0;
    }
}

static void measure_surplus(InputQueue *queue, int32_t depth)
{
    queue->least_count = queue->period_ticks ? int_min(queue->least_count, queue->count) : queue->count;
    queue->surplus = int_clamp(queue->count - depth, 0, queue->surplus);
    if (++queue->period_ticks < PERIOD)
        return;
    queue->period_ticks = 0;
    queue->surplus = int_max(queue->least_count - depth, 0);
    // There is no time for these: the client's clock runs fast, or the server has stalled.
    for (; queue->surplus > queue->owed; queue->surplus--, queue->overrun++)
        pass_over(queue);
}

static Steps go_without_input(InputQueue *queue, const PlayerState *state, bool is_resting)
{
    const bool is_falling = !(state->stance & (STANCE_ON_GROUND | STANCE_FLYING));
    const bool waits = queue->patience && queue->hung_ticks < PATIENCE;
    queue->patience -= queue->patience > 0;
    queue->hung_ticks += waits && is_falling;
    if (waits || is_resting)
        queue->owed = int_min(queue->owed + 1, MOST_OWED);
    // One who rests loses nothing by a step, and can then be pushed, or fall when the floor goes.
    return (Steps){!waits || is_resting, {player_idle_input(state)}};
}

bool input_queue_take_early(InputQueue *queue, PlayerInput *out)
{
    if (!queue->count || !queue->owed)
        return false;
    *out = pop(queue);
    queue->owed--;
    queue->least_count--;
    queue->surplus -= queue->surplus > 0;
    queue->hung_ticks -= queue->hung_ticks > 0;
    return true;
}

Steps input_queue_take(InputQueue *queue, const PlayerState *state, bool is_resting, bool is_remote)
{
    const Depths *depths = is_remote ? &remote_depths : &near_depths;
    if (state->stance & (STANCE_ON_GROUND | STANCE_FLYING))
        queue->hung_ticks = 0;
    if (is_resting)
        skip_idle_inputs(queue, state, depths->resting);
    measure_surplus(queue, depths->least);
    if (!queue->count)
        return go_without_input(queue, state, is_resting);

    queue->patience = PATIENCE;
    const bool hurries =
        queue->count > depths->most || (queue->surplus && queue->period_ticks % TRIM_INTERVAL == 0);
    Steps steps = {1, {pop(queue)}};
    steps.count += hurries && input_queue_take_early(queue, &steps.inputs[1]);
    return steps;
}
