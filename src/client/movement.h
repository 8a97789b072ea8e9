// client/movement.h: where this player, the others and the entities are at any moment.
// Times are nanoseconds as from clock_now().
#pragma once

#include "net/link.h"

typedef struct Movement Movement;

typedef struct {
    PlayerId id;
    PlayerState state;
    GhostBrick ghost;
    uint64_t tick; // the server's, of which this is the picture
} OtherPlayer;
typedef ARRAY(OtherPlayer) OtherPlayerList;

// Borrows the world, whose entities it moves, and the link. Make a new one for each WELCOME.
Movement *movement_create(World *world, Link *link, const Welcome *welcome);
void movement_destroy(Movement *movement);

void movement_take_players(Movement *movement, const Players *players, int64_t now);
void movement_take_train(Movement *movement, TrainShape *shape); // leaves it empty
void movement_world_changed(Movement *movement, const ChangeList *changes);

// It holds until the next one. Whatever it holds acts for at least one tick, even if the next comes at once,
// so give one after every key event and no tap is lost.
void movement_put_input(Movement *movement, PlayerInput input);
// NULL, or one with no shape: there is none.
void movement_put_ghost(Movement *movement, const GhostBrick *ghost);

// Runs the ticks that are due, and tells the server. `can_move`: the world around the player has come.
void movement_advance(Movement *movement, int64_t now, bool can_move, bool may_fly);

PlayerState movement_self(const Movement *movement, int64_t now);
// True once after the server has put the player somewhere: the view should face as `out` does.
bool movement_take_teleport(Movement *movement, PlayerState *out);
// Replaces what `out` holds. Those who have left may linger, so show only players of the roster.
void movement_others(const Movement *movement, int64_t now, OtherPlayerList *out);

uint64_t movement_server_tick(const Movement *movement);       // the latest that was heard of
float movement_silence(const Movement *movement, int64_t now); // seconds since then

// How well the prediction has done so far.
typedef struct {
    uint64_t checks, corrections; // snapshots that were compared with it, and those that differed
    uint64_t replayed_ticks;
    float last_correction; // units by which the player moved for it
} PredictionStats;

PredictionStats movement_stats(const Movement *movement);

struct Physics *movement_physics(const Movement *movement); // the prediction's
