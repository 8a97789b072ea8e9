// formats/tree/merges.h: an input takes several wires here, and one in Brickadia. So a file has ordinary
// gates in their place, unseen on a frozen grid of their own, and loading puts the wires back.
#pragma once

#include "world/world.h"

// The world as a file must have it, for the caller to destroy. `out` is NULL if that is the world itself.
MUST_USE Err merges_lower(const World *world, World **out, Error *error);
// Gates that are not as merges_lower() left them stay, and work as they are.
void merges_raise(World *world);
