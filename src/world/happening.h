// world/happening.h: what has befallen characters and projectiles, for gates to hear of and clients to show.
#pragma once

#include "base/memory.h"
#include "world/avatar.h"
#include "world/weapons.h"

// Each names the fields that it uses besides `weapon` and `by`, either of which may be zero.
typedef enum {
    // These travel.
    // Of a pellet or a blow: at, and way to its end; amount: 1 if that is on the scenery; number: 1 if from a
    // hand.
    HAPPENED_TRACE,
    HAPPENED_FLIGHT,  // number: the projectile's; at, way: its velocity
    HAPPENED_LANDING, // number, at
    HAPPENED_BLAST,   // at; amount: its radius
    HAPPENED_HURT,    // number: the victim; at: where it came from; amount
    HAPPENED_DEFEAT,  // number: the victim; at
    HAPPENED_TOLD_COUNT,
    HAPPENED_SHOT = HAPPENED_TOLD_COUNT, // at, way
    HAPPENED_SPAWN,                      // number: the character
    HAPPENED_STRIKE,                     // number: a brick that has components, or that moves; amount
} HappeningKind;

typedef struct {
    HappeningKind kind;
    WeaponId weapon;
    PlayerId by;
    uint32_t number;
    Vec3 at, way;
    float amount;
} Happening;
typedef ARRAY(Happening) HappeningList;
