// tools/assembling.h: which of the things that a player places move, and what holds them.
#pragma once

#include "tools/aim.h"
#include "tools/piece.h"

enum { CHASSIS_CLEARANCE = 8 }; // units above the ground, which leaves room for wheels

bool piece_is_round(const Piece *piece);
bool piece_is_chassis(const Piece *piece);
bool piece_is_wheel_joint(const Piece *piece);

// The empty joint that would hold what is placed where that aims, or zero.
BrickId joint_aimed_at(const World *world, const Aim *aim);

// Finishes a player's edit that adds that piece to a grid, once or many times. `joint` may be zero.
//
// Wheels and balls become entities. Bricks become a moving grid if they go on a joint, are a chassis or
// loose, or are a prefab's with an engine. What a joint holds is as frozen as the joint. A chassis, and a
// prefab's machines that nothing anchors, are frozen.
MUST_USE Err assemble(const World *world, const Piece *piece, GridId grid, BrickId joint, Edit *edit,
                      Error *error);
