// tools/hover.h: aiming at something that is not there: the air at a distance, or a plane that goes on.
#pragma once

#include "tools/placer.h"

typedef enum { HOVER_NONE, HOVER_FLOATING, HOVER_PLANE } HoverKind;

// All zero is none.
typedef struct {
    HoverKind kind;
    float distance; // of floating
    GridId grid;    // of the plane, as the next two
    Lattice lattice;
    int32_t offset; // units from the surface that was locked
} Hover;

// At the distance of what is aimed at, or a handy one.
Hover hover_floating(const Aim *aim);
Hover hover_plane(const Preview *preview);

void hover_step(Hover *hover, int steps); // further away, or further off the surface

// `cell` is that of the lattice in the air.
Aim hover_aim(const Hover *hover, const World *world, Ray ray, Int3 cell);
