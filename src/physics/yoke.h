// physics/yoke.h: lets its owner solve any number of loose bodies as one, within the steps of a Space.
// They wake and sleep together.
#pragma once

#include "physics/space.h"

typedef struct Yoke Yoke;

typedef struct {
    Vec3 centre; // of mass
    Quat rotation;
    Vec3 velocity, spin;
} YokedBody;

// These are called from any thread, and for several yokes at once. Those that return true have changed the
// bodies.
typedef struct {
    void *context;
    void (*begin)(void *context);
    bool (*solve)(void *context, YokedBody *bodies);  // their velocities, in turn with contacts and ties
    bool (*settle)(void *context, YokedBody *bodies); // all else too, after they have moved; also in turn
} YokeOwner;

// Destroy it before any of the bodies. One that is careful gets as many turns as a tie.
Yoke *yoke_create(Space *space, const BodyId *bodies, size_t count, YokeOwner owner, bool is_careful);
void yoke_destroy(Space *space, Yoke *yoke);
