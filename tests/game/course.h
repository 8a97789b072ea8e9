// An obstacle course with one player on it.
#pragma once

#include "game/game.h"
#include "support/bricks.h"

#define AHEAD ((PlayerInput){.forward = 1})
#define AHEAD_WITH(held) ((PlayerInput){.forward = 1, .buttons = (held)})
#define STILL ((PlayerInput){0})
#define STILL_WITH(held) ((PlayerInput){.buttons = (held)})

// A plain brick from one corner to the other. Its sides are of even length.
Brick block_of(const World *world, Int3 from, Int3 to);
BrickId place_block(World *world, Int3 from, Int3 to);

// The game takes the world. Its one player is where they spawned.
Game *course_enter(World *world);
// The same, with the player at `feet`, facing +X, after a few ticks at rest.
Game *course_start(World *world, Vec3 feet);
Member *course_join(Game *game, const char *name);
PlayerState *course_player(const Game *game);

// Holds the input for that many ticks, and returns where the player then is.
Vec3 course_hold(Game *game, PlayerInput input, int ticks);
// Walks toward a point, as seen from above. False if it is not reached within twenty seconds.
bool course_walk_to(Game *game, float x, float y);

PlayerInput random_input(Random *random, uint8_t allowed_buttons);
// By the world's own exact test, which shares nothing with the physics. It allows a unit for rounding.
bool is_inside_bricks(const World *world, const PlayerState *state);
