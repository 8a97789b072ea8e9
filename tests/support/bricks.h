// support/bricks.h: short ways to put bricks in a test's world. Each fails the test if the world refuses.
#pragma once

#include "base/hash.h"
#include "world/edit.h"

// Upright, grey and public.
Brick brick_of(const World *world, const char *asset, Int3 half, Int3 position);
// Of any of several shapes, sizes, colours and orientations, with its centre within `reach` of the origin.
Brick brick_at_random(Catalog *catalog, Random *random, int32_t reach);

BrickId place_brick(World *world, GridId grid, Brick brick);

// Not turned, and with no data.
Entity entity_of(const World *world, uint32_t index, const char *type, Vec3 position);
void place_entity(World *world, Entity entity); // takes its data

// Gives both bricks a point light, and wires the first's to the second's.
void wire_bricks(World *world, BrickId source, BrickId target);
void join_to_brick(World *world, BrickId holder, uint32_t entity);
size_t count_wires(const World *world);
size_t count_joints(const World *world);
// In place of any of that type. Fields and their numbers follow, up to NULL.
void add_component(World *world, BrickId brick, const char *type, ...);
