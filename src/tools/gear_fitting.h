// tools/gear_fitting.h: where the parts of a drivetrain snap, and what one would mesh with.
#pragma once

#include "tools/placer.h"
#include "world/gears.h"

// Moves a preview onto the axis of the joint, axle or gear that is aimed at, and a little way into mesh if it
// can. Leaves any other as it is.
void gear_snap(const World *world, const Aim *aim, Preview *preview);

typedef struct {
    BrickId brick;
    GridId grid;
    Gear gear; // in the world
} Mate;
typedef ARRAY(Mate) MateList;

Gear gear_of_preview(const World *world, const Preview *preview); // in the world
MateList gear_mates(const World *world, const Preview *preview);  // array_free() them
