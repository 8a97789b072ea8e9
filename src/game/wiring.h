// game/wiring.h: a game's circuit at work: players work its devices, and its wires change bricks.
//
// What wires change is replicated, and never journalled or undone. A save has each brick as it was built, and
// the state of the gates, from which the rest follows at the first tick.
#pragma once

#include "game/game.h"

enum {
    WIRES_MOST_SPEED = 64,        // ticks of the circuit in one of the game's
    WIRES_MOST_TEXT_BYTES = 4096, // of a text that a wire sets, or shows
    INTERACT_REACH = 160,         // units from the eye
};

// The button, switch or seat that somebody at `eye` can work by aiming at `point`. Its brick is zero if there
// is none.
Device device_in_reach(const World *world, Vec3 eye, Vec3 point);
// Holds a button down, flips a switch, or sits down.
MUST_USE Err game_interact(Game *game, Member *member, Vec3 point, Error *error);
void game_let_go(Member *member);
// A command without its slash. Returns whether a gate has that name.
bool game_run_wired_command(Game *game, const Member *member, const char *line);

// Whether they may see the values of that brick's gates: its owner trusts them, or it is public.
bool game_may_inspect(const Game *game, const Member *member, BrickId brick);

bool component_is_at_work(const char *type); // else it is only kept

// A copy of the world to save: as it was built, with the gates' state among its files.
World *game_snapshot(Game *game);
// Covers the content of that, and the state.
uint64_t game_state_hash(Game *game, Jobs *jobs);
