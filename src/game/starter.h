// game/starter.h: the village that a newcomer starts in. It is the same on every run.
#pragma once

#include "world/world.h"

// It holds a spawn-point brick that faces the village. `jobs` may be NULL.
World *starter_world_create(Jobs *jobs);
