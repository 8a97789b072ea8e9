// Short ways to arm characters and to post bots.
#pragma once

#include "game/bots.h"
#include "game/fray.h"
#include "game/life.h"
#include "proving.h"

Member *arena_stand(Game *game, Member *member, Vec3 feet); // on foot, and past their safe moment
Member *arena_join(Game *game, const char *name, Vec3 feet);
void arena_arm(Game *game, Member *member, const char *weapon); // with that alone, drawn and ready
// As an honest client would, with no lag. `victim` may be NULL.
Wielding arena_shot(const Game *game, const Member *shooter, Vec3 at, const Member *victim);
void arena_fire(Game *game, Member *shooter, Vec3 at, const Member *victim); // it must be allowed
Vec3 chest_of(const Member *member);
void arena_run(Game *game, int ticks);

// One that stands still until it is given something to do. `weapon` may be NULL.
BrickId arena_post(Shop *shop, Int3 feet, const char *weapon);
void arena_send(Shop *shop, BrickId post, Vec3 goal);
Member *arena_bot(Game *game, BrickId post); // runs until it is there
// The ticks that it takes to get there, or -1.
int arena_wait_for(Game *game, const Member *bot, Vec3 goal, int most_ticks);

BrickId arena_gate(Shop *shop, const char *key);                // somewhere out of the way
Signal arena_read(Game *game, BrickId brick, const char *port); // its text lasts until that output changes
