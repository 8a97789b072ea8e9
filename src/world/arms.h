// world/arms.h: the weapons that a character carries, and the rules for using them. The server, its bots and
// a client's prediction all run these. Times are ticks, by the caller's own clock.
#pragma once

#include "world/avatar.h"
#include "world/weapon_assets.h"

enum {
    BELT_SLOTS = 10,
    ARMAMENT_NAME_BYTES = 48,
    DRAW_TICKS = 14,
    OVERHEATED = 150,    // ticks of cooling that a weapon may have ahead of it
    WEAPON_AS_TOOL = 128 // in a Looks, plus its id
};
#define MOST_POWER 100.0F
#define LEAST_PACE 0.1F
#define MOST_PACE 10.0F

typedef struct {
    WeaponId weapon;     // zero: the slot is empty
    WeaponId projectile; // it fires as that one does; zero: as itself
    uint16_t loaded;
    float power, pace;              // multiply its damage, and its rate of fire
    char name[ARMAMENT_NAME_BYTES]; // printable; empty: the weapon's title
    uint64_t ready_at, cool_at, reloaded_at;
} Armament;

// All zero carries nothing.
typedef struct {
    Armament slots[BELT_SLOTS];
    uint16_t reserve[AMMO_COUNT];
    uint8_t slot;
    bool is_drawn;
    uint64_t drawn_at; // nothing fires before
    uint32_t taken;    // the number of the last Wielding, allowed or not
} Arms;

typedef enum { WIELD_DRAW, WIELD_STOW, WIELD_RELOAD, WIELD_FIRE, WIELD_DISCARD, WIELD_KIND_COUNT } WieldKind;

// Whom the shooter saw a pellet hit, and the server's tick of that picture.
typedef struct {
    PlayerId victim; // zero: nobody
    uint64_t tick;
} Claim;

typedef struct {
    WieldKind kind;
    uint32_t number; // counts a player's from 1, and seeds the spread
    uint8_t slot;    // to draw
    WeaponId weapon; // that they take to be in their hand
    uint8_t charge;  // how long the trigger was held
    Ray aim;         // from the eye
    Claim claims[MOST_PELLETS];
} Wielding;

static inline WeaponId weapon_of_tool(uint8_t tool)
{
    return tool > WEAPON_AS_TOOL && tool - WEAPON_AS_TOOL < weapon_end() ? (WeaponId)(tool - WEAPON_AS_TOOL)
                                                                         : 0;
}

Armament armament_of(WeaponId weapon); // loaded
Armament armament_tuned(WeaponId weapon, double power, double pace, const char *name, WeaponId projectile);
const char *armament_title(const Armament *armament);        // translated
float armament_heat(const Armament *armament, uint64_t now); // from 0 to 1
float charged_power(const Weapon *weapon, int charge);       // at most 1

WeaponId arms_held(const Arms *arms); // zero while none is drawn
bool arms_are_empty(const Arms *arms);
// With a box of its ammunition. Of one that is there already, they get only that. False if they gain nothing.
bool arms_take(Arms *arms, const Armament *armament);
bool arms_take_ammo(Arms *arms, Ammo ammo, int64_t rounds); // or lose; false if that changes nothing
bool arms_can_reload(const Arms *arms);

// `grace` is how much too early it may be, as messages bunch up; the time is then owed. Fails with ERR_LIMIT
// for what is too fast, and with ERR_MISSING for what the arms no longer allow.
MUST_USE Err arms_wield(Arms *arms, const Wielding *wielding, uint64_t now, int grace, Error *error);
