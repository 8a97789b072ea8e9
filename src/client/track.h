// client/track.h: a player's latest states, and where that puts them at any moment between two ticks.
// Times are nanoseconds as from clock_now().
#pragma once

#include "world/avatar.h"

enum { TRACK_LENGTH = 8 };

// All zero is empty.
typedef struct {
    PlayerState states[TRACK_LENGTH]; // by tick, round and round
    uint64_t first_tick, last_tick;   // of the unbroken run that ends now
    int64_t tick_zero_at;             // when tick 0 would have arrived
    bool has_states;
} Track;

// `is_jump`: the player did not travel there, so nothing lies between.
void track_add(Track *track, uint64_t tick, const PlayerState *state, bool is_jump);
// Call it after adding all that has arrived.
void track_set_clock(Track *track, int64_t now);
// About one tick in the past, so that there is a state on either side.
PlayerState track_sample(const Track *track, int64_t now);
