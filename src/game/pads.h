// game/pads.h: bricks that act on whoever touches them: checkpoints, and those that do damage.
#pragma once

#include "game/game.h"

void pads_feel(Game *game, Member *member);
const char *sting_message(const World *world, BrickId brick); // borrowed; may be empty

// The one that somebody at `eye` can use by aiming at `point`, or zero.
BrickId checkpoint_within(const World *world, Vec3 eye, Vec3 point, float reach);
void checkpoint_take(Member *member, BrickId checkpoint);
bool checkpoint_enter(Game *game, Member *member); // false if they have none, or it has gone

void checkpoint_forget_if_near(const Game *game, Member *member);
