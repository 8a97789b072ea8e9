// physics/space.h: rigid bodies, simulated by Jolt. All is in the world's units and axes.
//
// One thread at a time uses a Space. Any number of them may exist at once, on any threads.
#pragma once

#include "base/vector.h"

#include <stddef.h>

// A power of two, so converting loses no bit. A microbrick is then 6 cm, which Jolt's tolerances suit.
#define UNITS_PER_METRE 32.0F
#define GRAVITY 980.0F // units a second squared
// How far resting bodies sink into each other: four steps of a float at the world's boundary.
#define PENETRATION_SLOP 0.125F

enum { SPACE_MAX_BODIES = 1 << 16 };

typedef struct Space Space;
typedef struct Collider Collider; // immutable and reference-counted; spaces may share one
typedef uint32_t BodyId;          // zero: no body

Space *space_create(void);
void space_destroy(Space *space); // with its bodies
void space_step(Space *space, float seconds);

// These are centred on their origin. The cylinder stands along Z, and its rims are rounded.
Collider *collider_box(Vec3 half);
Collider *collider_cylinder(float radius, float half_height, float rounding);
Collider *collider_hull(const Vec3 *points, size_t count); // NULL if they enclose nothing

typedef struct {
    const Collider *collider; // NULL: a box of `half`
    Vec3 half;
    Pose pose;
} ColliderPart;

Collider *collider_compound(const ColliderPart *parts, size_t count); // NULL for no parts
void collider_release(Collider *collider);                            // may be NULL

Bounds collider_bounds(const Collider *collider, Vec3 position);
// True when they sink into each other.
bool colliders_overlap(const Collider *a, Pose a_pose, const Collider *b, Pose b_pose);

typedef enum {
    BODY_STATIC,
    BODY_LOOSE, // falls, tumbles and sleeps
    // Pushes and is pushed, but stays upright. Its owner applies gravity and steers it past static bodies by
    // sweeps, so the step lets it pass through those: a seam ahead cannot trip it.
    BODY_WALKER,
} BodyKind;

// The body retains the collider. `mass` is in kilograms; a static body ignores it.
BodyId body_create(Space *space, BodyKind kind, const Collider *collider, Pose pose, float mass);
void body_destroy(Space *space, BodyId body);

Vec3 body_position(const Space *space, BodyId body);
Vec3 body_velocity(const Space *space, BodyId body);
void body_launch(Space *space, BodyId body, Vec3 position, Vec3 velocity);
void body_set_collider(Space *space, BodyId body, const Collider *collider); // keeps its mass

void space_wake(Space *space, Bounds bounds);
// Calls `visit` for each loose body that is awake, with the bounds of what it can touch within `seconds`.
void space_visit_awake(Space *space, float seconds, void (*visit)(void *context, Bounds reach),
                       void *context);

typedef struct {
    Vec3 normal; // points away from what was met
    float distance;
    bool is_on_face; // rather than on an edge or a corner
} Touch;

// A collider that stands still, unturned.
typedef struct {
    const Collider *collider;
    Vec3 position;
} Obstacle;

// Of two that are met alike, the first counts. So a result depends on nothing but the list, and a client that
// makes the same list gets the same bits as the server.
typedef struct {
    const Obstacle *items;
    size_t count;
} Obstacles;

// These take a box, cylinder or hull.
// `distance` is how far the collider gets along the ray. What it is moving away from does not stop it.
bool obstacles_sweep(Obstacles obstacles, const Collider *collider, Ray ray, float reach, Touch *touch);
// Finds the deepest overlap, or else the narrowest gap within `margin`. `distance` is negative for an
// overlap.
bool obstacles_nearest(Obstacles obstacles, const Collider *collider, Vec3 position, float margin,
                       Touch *touch);
bool obstacles_overlap(Obstacles obstacles, const Collider *collider, Vec3 position);
