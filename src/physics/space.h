// physics/space.h: rigid bodies, simulated by Jolt. All is in the world's units and axes.
//
// One thread at a time uses a Space. Any number of them may exist at once, on any threads.
#pragma once

#include "physics/colliders.h"
#include "world/motion.h"

// A power of two, so converting loses no bit. A microbrick is then 6 cm, which Jolt's tolerances suit.
#define UNITS_PER_METRE 32.0F
#define GRAVITY 980.0F // units a second squared
// How far resting bodies sink into each other: four steps of a float at the world's boundary.
#define PENETRATION_SLOP 0.125F

#define MOST_BODY_SPEED 6000.0F // units a second
#define MOST_BODY_SPIN 400.0F   // radians a second
#define USUAL_GRIP 0.6F         // the friction between bricks

enum { SPACE_MAX_BODIES = 1 << 16 };

typedef struct Space Space;
typedef uint32_t BodyId; // zero: no body

Space *space_create(uint32_t most_contacts);       // past that many in a step, the rest are missed
void space_destroy(Space *space);                  // with its bodies and ties
void space_set_threads(Space *space, int threads); // changes no result
void space_keep_seams(Space *space);               // contacts are then Jolt's own, as a baseline
void space_step(Space *space, float seconds);
// Bodies with those two tags pass through each other, or no longer do.
void space_part(Space *space, uint32_t tag, uint32_t other_tag, bool are_parted);
void space_wake(Space *space, Bounds bounds);
// Calls `visit` for each loose or led body that is awake, with the bounds of what it can touch within
// `seconds`. The order is the same on any number of threads.
void space_visit_awake(Space *space, float seconds, void (*visit)(void *context, Bounds reach),
                       void *context);
void space_visit_awake_tags(Space *space, void (*visit)(void *context, uint32_t tag),
                            void *context); // of the same

typedef enum {
    BODY_STATIC,
    BODY_LOOSE, // falls, tumbles and sleeps
    BODY_LED,   // goes where it is told, and nothing pushes it
    // Stays upright, and meets only other walkers. Its owner steers it past all else by sweeps.
    BODY_WALKER,
} BodyKind;

typedef struct {
    BodyKind kind;
    const Collider *collider; // which the body retains. NULL touches nothing
    Pose pose;
    Mass mass;
    uint32_t tag;
    uint32_t channel;   // two bodies pass through each other if theirs differ, and neither is zero
    uint32_t tile_half; // of a piece of the static world: its bricks are cut off that far from its origin
    float grip;         // its friction on bricks; zero: USUAL_GRIP
    float bounce, rolling_drag;
    bool is_small; // it is swept, so that it cannot pass through a wall, and solved with more care
    bool is_weightless, is_asleep;
} BodyDef;

BodyId body_create(Space *space, const BodyDef *def);
void body_destroy(Space *space, BodyId body);
EntityMotion body_motion(const Space *space, BodyId body);
Bounds body_extent(const Space *space, BodyId body);
bool body_is_awake(const Space *space, BodyId body);
void body_wake(Space *space, BodyId body);
void body_stop(Space *space, BodyId body);             // it is then asleep
void body_place(Space *space, BodyId body, Pose pose); // wakes nothing
void body_set_velocity(Space *space, BodyId body, Vec3 velocity,
                       Vec3 angular_velocity); // wakes it, unless both are zero
void body_lead(Space *space, BodyId body, Pose pose,
               float seconds); // gives it the velocity that gets it there
void body_set_collider(Space *space, BodyId body, const Collider *collider); // keeps its mass; may be NULL
// These act only on a loose body that is awake, and do not keep it so.
void body_push(Space *space, BodyId body, Vec3 impulse, Vec3 point);
void body_twist(Space *space, BodyId body, Vec3 angular_impulse);
// A mass that moves at `velocity` is held to that point of a loose body. Both get the velocity that momentum
// leaves them, which is returned. A far lighter body feels only a part of the mass, or it would be shot away.
Vec3 body_carry(Space *space, BodyId body, Vec3 point, float kilograms, Vec3 velocity);
// The same along one direction. Returns the speed along it.
float body_meet(Space *space, BodyId body, Vec3 point, Vec3 direction, float kilograms, float speed);
