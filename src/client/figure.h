// client/figure.h: the toy figure who stands for a player, posed from how they move.
#pragma once

#include "world/arms.h"
#include "world/avatar.h"
#include "world/wardrobe.h"
#include "world/world.h"

// All zero stands at ease, facing +X. On land every value comes to rest exactly, so a still figure needs no
// redrawing.
typedef struct {
    float yaw;    // of the body; the head looks where the player does
    float stride; // radians through the walking or swimming cycle
    // How much of each pose shows, from 0 to 1.
    float walking, crouching, airborne, flying, swooping, swimming, crawling;
    float reaching;  // set it to 1 when the player uses a tool
    float aiming;    // it follows that, and lasts longer
    WeaponId weapon; // that it holds at the ready; zero: none
    float stroke;    // set it to 1 when that is used
    bool is_seated;
    Quat seat; // how that is turned
} Figure;

void figure_advance(Figure *figure, const PlayerState *state, float water_level, float seconds);
void figure_sit(Figure *figure, const World *world, const PlayerState *state); // after that
// Turns the body after the head once that has gone far round, so that others see where its player looks.
void figure_follow_gaze(Figure *figure, const PlayerState *state, float seconds);
PlayerState looking_at(PlayerState state, Vec3 point);

typedef struct {
    Pose bones[BONE_COUNT][2]; // the left, and the right or only one
} Skeleton;
Skeleton figure_pose(const Figure *figure, const PlayerState *state);
