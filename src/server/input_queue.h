// server/input_queue.h: turns one player's inputs, which come in bursts, into one step a tick.
//
// Each input is one step, so that the client can predict exactly. When none has come the player waits for it,
// which deepens the queue by as much as the link needs. A tick spent waiting is owed to them, and only a tick
// that is owed allows a second step. So nobody takes more steps than there have been ticks.
#pragma once

#include "game/player.h"
#include "net/inputs.h"

enum { INPUT_QUEUE_LENGTH = 128 };

typedef struct {
    uint32_t sequence;
    PackedInput input;
} QueuedInput;

// All zero is empty. The first two are for reading.
typedef struct {
    uint32_t taken, received; // the numbers of the last input that has acted, and of the last that has come

    QueuedInput items[INPUT_QUEUE_LENGTH]; // round and round
    int32_t first, count;
    InputLatch passed_over;                     // their taps act with the next input
    int32_t owed;                               // ticks
    int32_t patience;                           // ticks for which the player will still wait for an input
    int32_t hung_ticks;                         // spent waiting in mid-air, since the last landing
    int32_t period_ticks, least_count, surplus; // inputs that were never needed in a period are a surplus
    int32_t overrun;                            // inputs that were dropped for that. The caller may reset it
} InputQueue;

void input_queue_restart(InputQueue *queue);                   // the next input is number 1
void input_queue_put(InputQueue *queue, const Inputs *inputs); // those that are new
void input_queue_discard(InputQueue *queue);                   // they count as having acted

typedef struct {
    int count; // with none, the player is held where they are
    PlayerInput inputs[2];
} Steps;

// Once a tick. `is_resting`: an idle input would leave `state` as it is. `is_remote`: a network lies between.
Steps input_queue_take(InputQueue *queue, const PlayerState *state, bool is_resting, bool is_remote);
// Takes the next input before its tick. False if there is none, or no tick is owed.
bool input_queue_take_early(InputQueue *queue, PlayerInput *out);
