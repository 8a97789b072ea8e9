// game/player.h: a player's body, and how input moves it. PlayerInput and PlayerState are in
// world/avatar.h.
#pragma once

#include "physics/physics.h"
#include "world/avatar.h"

// Units. The body is an upright cylinder.
enum {
    PLAYER_RADIUS = 9,  // fits a gap of two studs
    PLAYER_HEIGHT = 48, // fits under four bricks
    PLAYER_EYE_HEIGHT = 43,
    PLAYER_CROUCH_HEIGHT = 32,
    PLAYER_CROUCH_EYE_HEIGHT = 27,
    PLAYER_STEP_HEIGHT = 12,
    PLAYER_JUMP_HEIGHT = 40, // clears three bricks
};

// Units a second.
enum {
    PLAYER_WALK_SPEED = 150,
    PLAYER_SPRINT_SPEED = 280,
    PLAYER_CROUCH_SPEED = 70,
    PLAYER_SWIM_SPEED = 90,
    PLAYER_FLY_SPEED = 360,
    PLAYER_FLY_SPRINT_SPEED = 1800,
    PLAYER_FALL_SPEED = 3000, // at most
};

static inline float player_height(const PlayerState *state)
{
    return state->stance & STANCE_CROUCHING ? PLAYER_CROUCH_HEIGHT : PLAYER_HEIGHT;
}

static inline int player_channel(const PlayerState *state)
{
    return (state->stance & STANCE_CHANNEL) >> STANCE_CHANNEL_SHIFT;
}

static inline void player_set_channel(PlayerState *state, int channel)
{
    state->stance = (uint8_t)((state->stance & ~STANCE_CHANNEL) | channel << STANCE_CHANNEL_SHIFT);
}

static inline Vec3 player_eye(const PlayerState *state)
{
    return vec3_add(state->position, vec3(0, 0, state->eye_height));
}

static inline float yaw_of_rotation(Quat rotation) // of its +X
{
    const Vec3 ahead = quat_rotate(rotation, vec3(1, 0, 0));
    return atan2f(ahead.y, ahead.x);
}

// A dynamic body in a Physics. Between ticks `state` is the whole truth: assign to it to teleport the player,
// or to rewind a prediction.
typedef struct {
    PlayerState state;
    Physics *physics;
    BodyId body;
    Collider *standing, *crouching;
    Collider *core;       // a thinner one, which finds whether they overhang a ledge
    Pose carrier_pose;    // during a tick: as it was at the start
    Vec3 felt_velocity;   // in the world, as their carrier last felt it
    Vec3 launch_velocity; // what player_steer() gave the body
    bool is_held;         // while it is, neither input, gravity nor other bodies move the player
    bool is_absent;       // nobody else meets their body
} Player;

PlayerState player_state_at(Vec3 feet, float yaw, float pitch); // upright and still

void player_init(Player *player, Physics *physics, PlayerState state);
void player_free(Player *player);

// One tick, on the server or in a client's prediction, is player_steer() for every player, a step of the
// physics, and player_settle() for every player. The first plans the way past bricks and gives the body that
// velocity; the last takes in what other bodies did to it.
void player_steer(Player *player, const PlayerInput *input);
void player_settle(Player *player);
void player_give_way(Player *player); // the part of that in which entities push them

// What a player in that state holds who does nothing: it keeps the look, the crouch and the flight.
PlayerInput player_idle_input(const PlayerState *state);
bool player_input_is_idle(const PlayerInput *input, const PlayerState *state); // whatever its look
// Whether the same inputs lead on from both in the same way: only the look may differ.
bool player_states_agree(const PlayerState *a, const PlayerState *b);

// Whether the player could stand upright there, as far as bricks, the ground and the boundary go.
bool player_fits(const Player *player, Vec3 feet);
// Lowers an upright player from `feet` by at most `reach`. False if there is no footing.
bool player_find_footing(const Player *player, Vec3 *feet, float reach);
bool player_overlaps_brick(const Player *player, GridId grid, const Brick *brick);

// Gathers the inputs that arrive between two ticks, so that none goes unnoticed. All zero is fine.
typedef struct {
    PlayerInput latest;
    PlayerInput tapped; // the buttons of all of them, and the last move along each axis
} InputLatch;

void input_latch_put(InputLatch *latch, const PlayerInput *input);
PlayerInput input_latch_take(InputLatch *latch); // for one tick
