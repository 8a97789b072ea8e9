// game/fray.h: weapons at work. docs/weapons.md describes them.
#pragma once

#include "game/game.h"

enum {
    SHOT_GRACE_TICKS = 20, // by which shots may bunch up on their way
    MOST_PROJECTILES = 1024,
};

// A player's use of their arms, checked against the rules and the recent past. What fails with ERR_MISSING
// was overtaken by events; any other failure is no honest client's doing. One claim that fails spoils no
// other.
MUST_USE Err game_wield(Game *game, Member *member, const Wielding *wielding, Error *error);
bool game_give(Game *game, Member *member, const Armament *armament); // false if they gain nothing
void game_note_arms(Game *game, Member *member);                      // after changing them directly
uint8_t member_tool(const Member *member);                            // as in a Looks

// Who answers for a shot or an explosion.
typedef struct {
    WeaponId weapon;
    PlayerId by; // zero: nobody
    Uuid owner;  // whose quota it counts against
    float power; // multiplies its damage
    float scale; // and its explosion's radius
    bool is_by_hand;
} Attack;

void game_explode(Game *game, const Attack *attack, Vec3 at); // as a grenade, if that weapon has no explosion
size_t game_projectile_count(const Game *game);
