// client/zone_signs.h: shows where one may build. The server decides; this only foresees what it will say.
#pragma once

#include "client/shot.h"

// The zone that would refuse a change to that box of the world, or NULL.
const ZoneSign *zone_in_the_way(const ZoneSignList *zones, Box box);

// Outlines and names the zones near the player.
void zone_signs_add(Shot *shot, const Play *play);
