// physics/physics.h: a Space in which a world's bricks, wheels, balls, ground and boundary are solid.
//
// Their colliders exist only where something moves or asks: they are made on the spot, a small region at a
// time, and dropped when unused. So cost follows what moves, not the size of the world.
#pragma once

#include "physics/space.h"
#include "world/edit.h"

typedef struct Physics Physics;

enum { CONTACTS_OF_A_CLIENT = 2048, CONTACTS_OF_A_SERVER = 1 << 15 };

Physics *physics_create(const World *world, uint32_t most_contacts); // borrows the world
void physics_destroy(Physics *physics);
// A shape's first use costs milliseconds, which among many players would fall into many ticks. This pays for
// the world's present shapes now. It changes no result.
void physics_prepare(Physics *physics);

// For the bodies that move.
Space *physics_space(Physics *physics);
struct BrickColliders *physics_maker(Physics *physics);
void physics_bind(Physics *physics, uint32_t entity_index, BodyId body); // a loose one; zero: it has none
BodyId physics_body(const Physics *physics, uint32_t entity_index);
const World *physics_world(const Physics *physics);

// Call after every edit, with the changes that it reported.
void physics_world_changed(Physics *physics, const ChangeList *changes);

void physics_step(Physics *physics); // one tick

// From 0 to 3: the queries below then meet the bricks that have that one of the flags for players.
void physics_use_channel(Physics *physics, int channel);

// As obstacles_sweep() and its kin, against what stops players. A touch's tag is the entity, if any.
// Their cost grows with the box around the whole way, so keep it short.
// A collider that is swept has its lowest point right under its origin, as an upright box or cylinder does.
bool physics_sweep(Physics *physics, const Collider *collider, Ray ray, float reach, Touch *touch);
bool physics_nearest(Physics *physics, const Collider *collider, Vec3 position, float margin, Touch *touch);
// The same against entities alone.
bool physics_nearest_entity(Physics *physics, const Collider *collider, Vec3 position, float margin,
                            Touch *touch);
bool physics_overlaps(Physics *physics, const Collider *collider, Vec3 position);

// Whether a brick, which need not be in the world, would sink into the collider. By exact shape.
bool physics_brick_overlaps(Physics *physics, GridId grid, const Brick *brick, const Collider *collider,
                            Vec3 position);

typedef struct {
    size_t regions;         // that have a collider or are known to need none
    uint64_t regions_built; // ever
} PhysicsStats;

PhysicsStats physics_stats(const Physics *physics);
