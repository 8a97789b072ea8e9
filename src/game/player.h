// game/player.h: a player's body, and how input moves it. PlayerInput and PlayerState are in
// world/avatar.h.
#pragma once

#include "world/avatar.h"

// Units. The body is an upright cylinder.
enum {
    PLAYER_RADIUS = 9,  // fits a gap of two studs
    PLAYER_HEIGHT = 48, // fits under four bricks
    PLAYER_EYE_HEIGHT = 43,
    PLAYER_CROUCH_HEIGHT = 32,
    PLAYER_CROUCH_EYE_HEIGHT = 27,
    PLAYER_STEP_HEIGHT = 12,
};

// Units a second.
enum {
    PLAYER_WALK_SPEED = 150,
    PLAYER_SPRINT_SPEED = 280,
    PLAYER_CROUCH_SPEED = 70,
    PLAYER_FLY_SPEED = 360,
    PLAYER_FLY_SPRINT_SPEED = 1800,
};

static inline float player_height(const PlayerState *state)
{
    return state->stance & STANCE_CROUCHING ? PLAYER_CROUCH_HEIGHT : PLAYER_HEIGHT;
}

static inline Vec3 player_eye(const PlayerState *state)
{
    return vec3_add(state->position, vec3(0, 0, state->eye_height));
}
