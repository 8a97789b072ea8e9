// Short ways to operate machines in a test, and to measure them.
#pragma once

#include "course.h"
#include "game/garage/shop.h"
#include "game/machinery.h"
#include "game/wiring.h"
#include "support/test.h"
#include "world/mechanisms.h"

enum { SECOND = TICKS_PER_SECOND };

#define assert_near(value, expected, tolerance) \
    check_range(#value, (double)(value), (double)(expected) - (tolerance), (double)(expected) + (tolerance), \
                __FILE__, __LINE__)
#define assert_above(value, least) check_range(#value, (double)(value), least, INFINITY, __FILE__, __LINE__)
#define assert_below(value, most) check_range(#value, (double)(value), -INFINITY, most, __FILE__, __LINE__)
void check_range(const char *what, double value, double least, double most, const char *file, int line);

Game *proving_start(World *world);     // with its one player out of the way
World *corpus_world(const char *name); // settled
// Where BRICKYARD_SCENES names a folder, saves the game there, for `brickyard render`.
void keep_scene(Game *game, const char *name);

BrickId find_component(const World *world, const char *type, int skipped); // by ascending id
GridId grid_of(const Game *game, BrickId brick);
Vec3 brick_centre(const Game *game, BrickId brick); // in the world
uint32_t held_by(const Game *game, BrickId joint);
JointTravel travel_of(const Game *game, BrickId joint);
float worst_joint_gap(const World *world); // units by which anything is off its joint's axis
float fastest_speed(const World *world);

void work(Game *game, BrickId device); // the player flies to it, and presses, flips or sits
uint32_t board(Game *game);            // sits in the first seat, and returns its entity
EntityMotion motion_of(const Game *game, uint32_t entity);
Vec3 axis_of(const Game *game, uint32_t entity, Side side); // where that side of it points
float speed_along(const Game *game, uint32_t entity, Side side);
