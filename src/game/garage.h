// game/garage.h: the machines that come with the game.
#pragma once

#include "world/world.h"

typedef enum {
    MACHINE_CAR,
    MACHINE_TRACKED,
    MACHINE_PLANE,
    MACHINE_BOAT,
    MACHINE_CRANE,
    MACHINE_BUGGY,
    MACHINE_ROADSTER,
    MACHINE_GEARBOX,
    MACHINE_WINCH,
    MACHINE_CLOCK,
    MACHINE_COUNT
} StockMachine;

const char *garage_title(StockMachine machine); // not yet translated
World *garage_build(StockMachine machine);      // it stands on the ground at the origin, and faces +X
