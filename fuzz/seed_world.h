// fuzz/seed_world.h: a tiny world with one of everything: components of each sort of value, wires, owners, a
// moving grid on a joint, a wheel and a microchip.
#pragma once

#include "world/edit.h"

World *seed_world(void);

// An edit of that world with a step of each kind.
Edit seed_edit(const World *world);
