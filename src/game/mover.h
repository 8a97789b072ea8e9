// game/mover.h: takes an upright collider through the solid world by sweeps: sliding along walls, up and
// down steps and slopes. It keeps a thin gap to everything, so the seams between bricks never touch it.
#pragma once

#include "physics/physics.h"

#define MOVER_GAP 0.125F         // units
#define MOVER_RIM 0.5F           // the radius of the collider's rounded rims
#define WALKABLE_NORMAL_Z 0.573F // slopes of up to 55 degrees

typedef struct {
    Physics *physics;
    const Collider *collider;
    Vec3 position;    // of the collider's centre
    Vec3 velocity;    // loses what runs into things
    Vec3 ground;      // the normal of what it stands on, after a move that says it does
    uint32_t carrier; // and its entity; zero: none
    Touch bump;       // the last entity that was in its way; no tag: none
    float bump_speed; // at which it ran into that
} Mover;

// Restores the gap where rounding or a push has closed it. False when it is too deep inside something.
bool mover_keep_gap(Mover *mover);
bool mover_overlaps(const Mover *mover);

// Each of these moves for `seconds` at the velocity.
void mover_fly(Mover *mover, float seconds);
bool mover_fall(Mover *mover, float seconds);                    // true when it has landed
bool mover_walk(Mover *mover, float seconds, float step_height); // true while it is still on the ground

// Goes down to walkable ground within `reach`. Without any, it stays where it is.
bool mover_drop(Mover *mover, float reach);
// Goes straight, as far as it can.
void mover_shift(Mover *mover, Vec3 way);
