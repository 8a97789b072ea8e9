// client/figure.h: the little builder who stands for a player, made of bricks and posed from how they move.
#pragma once

#include "render/renderer.h"
#include "world/avatar.h"

// All zero stands at ease, facing +X. Every value comes to rest exactly, so a still figure needs no
// redrawing.
typedef struct {
    float yaw;    // of the body; the head looks where the player does
    float stride; // radians through the walking cycle
    // How much of each pose shows, from 0 to 1.
    float walking, crouching, airborne, flying, swooping;
    float reaching; // set it to 1 when the player uses a tool
    bool is_seated;
    Quat seat; // how that is turned
} Figure;

void figure_advance(Figure *figure, const PlayerState *state, float seconds);
void figure_sit(Figure *figure, const World *world, const PlayerState *state); // after that
// Turns the body after the head once that has gone far round, so that others see where its player looks.
void figure_follow_gaze(Figure *figure, const PlayerState *state, float seconds);
void figure_add_props(const Figure *figure, const PlayerState *state, Rgb shirt, PropList *out);
