// physics/ties.h: holds a frame of one body to a frame of another. The child's may slide along the parent's
// X, and spin about its Z.
#pragma once

#include "physics/space.h"

typedef struct Tie Tie;

// In units or radians, kilograms and seconds. All zero is locked at zero.
typedef struct {
    float least, most;              // equal: it is locked there. A spin may have infinite ones
    float speed, strength;          // a motor: what it aims for, and the most force or torque that it has
    float rest, stiffness, damping; // a spring
} TieAxis;

typedef struct {
    TieAxis slide, spin;
    float steer; // radians by which the parent's frame is turned about its X
} TieDrive;

// A parent of zero is the world. It starts locked. Destroy it before either body.
// One that closes a loop is solved with more care at first: light links would give until their forces are
// known.
Tie *tie_create(Space *space, BodyId parent, Pose in_parent, BodyId child, Pose in_child, bool closes_loop);
void tie_destroy(Space *space, Tie *tie);
void tie_drive(Tie *tie, const TieDrive *drive); // wakes nothing
