// game/life.h: health, death and coming back. docs/life.md describes them.
#pragma once

#include "game/game.h"

enum { DEAD_TICKS = 2 * TICKS_PER_SECOND };

Vitals member_vitals(const Member *member);
bool member_is_dead(const Member *member);
void game_hurt(Game *game, Member *member, float damage, Harm harm);      // less than none heals
void game_hurt_by(Game *game, Member *member, Harm harm, Happening blow); // by its amount
void game_defeat(Game *game, Member *member);                             // even one who has just spawned
float member_toughness(const Member *member);
void life_mend(Member *member, float health, int ticks); // over that time

// Around a tick's movement.
void life_begin_tick(const Game *game, Member *member);
void life_end_tick(Game *game, Member *member);
void life_renew(Game *game, Member *member); // the checkpoint stays
