// world/homes.h: the homes of entities that have strayed, as one of the files of a world's tree.
#pragma once

#include "world/world.h"

#define HOMES_PATH "World/0/Brickyard/Homes.bin"

void world_store_homes(World *world); // before it is saved
// After it is read. An entity that another program has moved since, or that the file is wrong about, is at
// home.
void world_load_homes(World *world);
