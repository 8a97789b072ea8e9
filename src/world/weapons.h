// world/weapons.h: the weapons and healing items, and their ammunition. One row of weapons.c defines each.
#pragma once

#include "world/wardrobe.h"

// The numbers of both travel, so a change needs a new PROTOCOL_VERSION.
typedef enum {
    AMMO_NONE,
    AMMO_ARROWS,
    AMMO_POWDER,
    AMMO_EXPLOSIVE,
    AMMO_LIGHT,
    AMMO_MEDIUM,
    AMMO_HEAVY,
    AMMO_MAGNUM,
    AMMO_PLASMA,
    AMMO_PULSE,
    AMMO_SHELLS,
    AMMO_COUNT
} Ammo;
typedef uint8_t WeaponId; // zero: none

enum { MOST_PELLETS = 8 };

typedef struct {
    const char *key, *title; // as a Weapon's
    uint32_t color;
    uint16_t box, most; // rounds in a pickup, and that can be carried
} AmmoKind;

typedef enum { STRIKE_BLOW, STRIKE_BULLET, STRIKE_PROJECTILE, STRIKE_HEALING } Strike;

typedef struct {
    float speed;           // units a second
    float weight;          // its share of gravity
    float blast;           // the radius of its explosion; zero: it has none
    float bounce;          // the share of its speed that it keeps; zero: it ends where it hits
    float agility;         // units a second squared with which it follows a target
    int life;              // ticks
    const FigureBit *bits; // flying along X; NULL: the weapon itself
} Missile;

// Times are in ticks, and angles in degrees.
typedef struct {
    const char *key;   // in saves and commands: never renamed
    const char *title; // not yet translated
    const char *kin;   // parts of the names of others' weapons that it stands in for, in lower case
    Strike strike;
    float damage; // of a pellet, at the heart of an explosion, or healed
    int interval;
    float reach;
    Ammo ammo;
    int magazine; // with no ammunition, how many of it there are; zero: it lasts for ever
    int reload;
    float spread, kick;
    int pellets;   // beyond the first
    int heat;      // that a shot takes to cool off
    int charge;    // that the trigger is held for full power
    float shove;   // units a second, to whom it hits
    float zoom;    // of its sights; zero: the usual
    uint32_t glow; // of its tracer or its trail; zero: none
    bool is_automatic, needs_both_hands;
    Missile missile;
    const FigureBit *bits; // in the hand: Z goes up out of the fist, and X ahead
} Weapon;

WeaponId weapon_end(void);                // one past the last
const Weapon *weapon_at(WeaponId weapon); // NULL for none, or one that is unknown
const AmmoKind *ammo_kind(Ammo ammo);

// For the name of any item, pickup, projectile or resource, ours or Brickadia's, in any letter case. Zero if
// none is like it.
WeaponId weapon_nearest(const char *name);
Ammo ammo_nearest(const char *name);

static inline bool weapon_is_used_up(const Weapon *weapon)
{
    return weapon->magazine && !weapon->ammo;
}
