// game/footing.h: what passes between a player and the entities that they stand on or run into. For player.c.
#pragma once

#include "game/mover.h"
#include "game/player.h"

// After a move, and before the state takes it in: chooses the carrier, weighs on it, and pushes what was in
// the way.
void footing_follow_move(Player *player, Mover *mover, bool was_on_ground);
// Takes the mover out of entities that have run into it.
void footing_give_way(Player *player, Mover *mover);
// The level way in which a player slides who stands too far over a ledge; else zero.
Vec3 footing_overhang(const Player *player, const Mover *mover);
