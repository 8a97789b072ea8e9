// Short ways to build gear trains in a test, and to measure them from the poses of their parts alone.
#pragma once

#include "game/garage/shop.h"
#include "proving.h"

#define BEARING "B_Joint_Bearing"
#define MOTOR "B_Joint_Motor"

enum { HIGH = 500 };

// A joint on `grid` that faces +Y at (x, 1, HIGH + z), with no damping and an axle. The shop goes on in that.
BrickId cog_shaft(Shop *shop, GridId grid, const char *joint, int32_t x, int32_t z);
BrickId cog_gear(Shop *shop, const char *kind, int32_t x, int32_t y, int32_t z); // such as "Spur_8"
// Its teeth face +X at x, and it hangs from a slider of `grid` with that much weight on it. Returns the
// slider.
BrickId cog_rack(Shop *shop, GridId grid, int32_t x, int32_t y, double kilograms);

double rpm_of(const Game *game, BrickId joint); // as a motor's Speed has it
double output_of(Game *game, BrickId brick, const char *port);
void set_field(Game *game, BrickId brick, const char *field, double number);
// The most teeth by which a tooth of either is off the middle of the other's gap.
double misfit_of(const World *world, BrickId a, BrickId b);

// Counts a joint's turns, if it is told of each tick.
typedef struct {
    BrickId joint;
    double turns;
    float spin;
} Tally;
Tally tally_start(const Game *game, BrickId joint);
void tally_run(Game *game, Tally *tallies, size_t count, int ticks);
