// physics/colliders.h: solid shapes, and sweeps against them. All is in the world's units and axes.
#pragma once

#include "base/matrix.h"

#include <stddef.h>

typedef struct Collider Collider; // immutable and reference-counted; any thread may use one

typedef struct {
    float kilograms;
    Vec3 centre;
    Mat3 inertia; // about that
} Mass;

// These are centred on their origin. The cylinder stands along Z, and its rims are rounded.
Collider *collider_box(Vec3 half);
Collider *collider_cylinder(float radius, float half_height, float rounding);
Collider *collider_sphere(float radius);
Collider *collider_half_space(Vec3 normal, float reach);   // solid behind its origin; only for a static body
Collider *collider_hull(const Vec3 *points, size_t count); // NULL if they enclose nothing

typedef struct {
    const Collider *collider; // NULL: a box of `half`
    Vec3 half;
    Pose pose;
} ColliderPart;

Collider *collider_compound(const ColliderPart *parts, size_t count); // NULL for no parts
// The same solid, or NULL for none, as a loose body needs it: with its centre of mass there.
Collider *collider_with_centre(const Collider *collider, Vec3 centre);
Collider *collider_retain(Collider *collider);     // may be NULL
void collider_release(Collider *collider);         // may be NULL
bool collider_is_shared(const Collider *collider); // it has more references than one

Bounds collider_bounds(const Collider *collider, Vec3 position);
Mass collider_mass(const Collider *collider); // of a convex one, at a kilogram for each cubic unit
// True when they sink into each other by at least `depth`.
bool colliders_overlap(const Collider *a, Pose a_pose, const Collider *b, Pose b_pose, float depth);

typedef struct {
    Vec3 normal; // points away from what was met
    float distance;
    bool is_on_face; // rather than on an edge or a corner
    uint32_t tag;    // the obstacle's
    Vec3 point;
} Touch;

// A collider that stands still.
typedef struct {
    const Collider *collider;
    Pose pose;
    uint32_t tag;
} Obstacle;

// Of two that are met alike, the first counts. So a result depends on nothing but the list, and a client that
// makes the same list gets the same bits as the server.
typedef struct {
    const Obstacle *items;
    size_t count;
} Obstacles;

// These take a box, cylinder, sphere or hull.
// `distance` is how far the collider gets along the ray. What it is moving away from does not stop it.
bool obstacles_sweep(Obstacles obstacles, const Collider *collider, Ray ray, float reach, Touch *touch);
// Finds the deepest overlap, or else the narrowest gap within `margin`. `distance` is negative for an
// overlap.
bool obstacles_nearest(Obstacles obstacles, const Collider *collider, Vec3 position, float margin,
                       Touch *touch);
bool obstacles_overlap(Obstacles obstacles, const Collider *collider, Vec3 position);
