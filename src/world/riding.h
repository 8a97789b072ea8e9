// world/riding.h: where a player is who stands on an entity, or sits in a seat.
#pragma once

#include "world/avatar.h"
#include "world/world.h"

enum { SEATED_EYE_HEIGHT = 29 };
#define SITTER_TURN quat_about(vec3(0, 0, 1), PI / 2) // from the seat: it faces its own Y

// Of the sitter, who faces its X, in the world. False if that brick is gone, or is no seat.
bool seat_pose(const World *world, BrickId seat, Pose *out);

// A state travels, and is predicted, with its position in its carrier's frame. So it holds on a client, where
// the carrier is shown a moment late.
static inline PlayerState state_on_carrier(const World *world, PlayerState state)
{
    if (state.carrier)
        state.position = pose_unapply(world_grid_pose(world, state.carrier), state.position);
    return state;
}

static inline PlayerState state_in_world(const World *world, PlayerState state)
{
    if (state.carrier)
        state.position = pose_apply(world_grid_pose(world, state.carrier), state.position);
    return state;
}

// A sitter's is that of their seat. Anyone else's is their own, apart from what carries them.
Vec3 riding_velocity(const World *world, const PlayerState *state);
