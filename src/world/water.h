// world/water.h: the level of a world's water. It is one of the files of its tree.
#pragma once

#include "world/world.h"

#define WATER_PATH "World/0/Brickyard/Water.bin"

float world_water_level(const World *world); // units above the ground; zero: there is none
void world_set_water_level(World *world, int32_t level);
