// client/prediction.h: the own player, moved at once by the server's code, and put right by its snapshots.
//
// Other players are left out of its physics. They are known only as they were a moment ago, and on the server
// they give way, so a body for them here would stop the player where the server does not.
#pragma once

#include "client/movement.h"
#include "game/player.h"

enum { PREDICTION_LENGTH = 128 };

typedef struct {
    PlayerInput input;
    bool is_held;
    PlayerState state; // after it
} PredictedTick;

typedef struct {
    Physics *physics;
    Player player;                          // between ticks its state, like those below, is on its carrier
    PredictedTick ticks[PREDICTION_LENGTH]; // by the input's number, round and round
    uint32_t sequence;                      // of the newest
    Vec3 shown_error;                       // what corrections have moved, and the view has yet to follow
    PredictionStats stats;
} Prediction;

void prediction_init(Prediction *prediction, const World *world, PlayerState state); // borrows the world
void prediction_free(Prediction *prediction);

void prediction_restart(Prediction *prediction, PlayerState state); // the next input is number 1
void prediction_step(Prediction *prediction, const PlayerInput *input, bool is_held);
// If the server's state differs from what was predicted for that input, runs the later ones again from it.
void prediction_check(Prediction *prediction, const PlayerUpdate *truth);
void prediction_ease(Prediction *prediction, float seconds);

// `fraction` of the way from the tick before the newest to that one.
PlayerState prediction_sample(const Prediction *prediction, float fraction);
