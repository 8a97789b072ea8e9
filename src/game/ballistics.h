// game/ballistics.h: where shots and hands go, and what they meet. A client predicts with the same functions.
#pragma once

#include "world/arms.h"
#include "world/query.h"

// A character's body as shots meet it: an upright cylinder.
typedef struct {
    Vec3 feet;
    float height; // zero: it cannot be hit
} Stature;

Stature stature_of(const PlayerState *state);
Vec3 stature_middle(Stature stature);
float weapon_girth(const Weapon *weapon); // by how much it may miss, and still hit
bool ray_meets_stature(Ray ray, Stature stature, float girth, float reach, float *distance);

Vec3 scattered(Vec3 way, float cone, uint64_t seed); // within so many radians
Ray pellet_ray(const Weapon *weapon, Ray aim, uint32_t shot_number, int pellet);

typedef struct {
    bool is_hit;
    float distance; // else the reach
    Vec3 normal;
    BrickId brick;   // zero: the ground, or a wheel or ball
    uint32_t entity; // zero: it does not move
} Impact;
Impact scenery_impact(const World *world, Ray ray, float reach); // on bricks and the ground
bool is_in_plain_sight(const World *world, Vec3 from, Vec3 to);
// The brick that somebody at `eye` lays a hand on by aiming at `point`, if any.
bool hand_meets_brick(const World *world, Vec3 eye, Vec3 point, float reach, RayHit *hit);

typedef struct {
    uint32_t number;
    WeaponId weapon;
    Vec3 position, velocity;
    int age; // ticks
} Flight;

uint32_t flight_number(PlayerId shooter, uint32_t shot_number);
// One tick, with any bounce. It is a hit only if that ends the flight.
Impact flight_advance(const World *world, Flight *flight);
// Proportional navigation for a tick, at the same speed.
void flight_guide(Flight *flight, Vec3 target, Vec3 target_velocity);
