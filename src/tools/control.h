// tools/control.h: how the player moves a piece: by aiming, or by keys. One row of control.c defines each
// way.
#pragma once

#include "tools/placer.h"

typedef enum { CONTROL_MOUSE, CONTROL_FOLLOW, CONTROL_PRECISION, CONTROL_COUNT } ControlMode;

typedef struct {
    const char *title; // not yet translated
    bool is_steered;   // keys move the ghost, which otherwise stays where it is
    bool is_followed;  // the walking keys do that, and the camera circles it
} Control;
const Control *control_of(ControlMode mode);

// Directions as the player sees them. Forward is level, wherever they look.
typedef enum { WAY_FORWARD, WAY_LEFT, WAY_BACK, WAY_RIGHT, WAY_UP, WAY_DOWN, WAY_COUNT } Way;
Side side_as_seen(Quat grid_rotation, float yaw, Way way);
// The turn that takes the face toward the viewer to the left, right, top (forward) or bottom (back). Up and
// down roll it clockwise and back.
Orientation arcball_turn(Quat grid_rotation, float yaw, float pitch, Way way);

// How far a box moves that way: until either of its ends is on a line. So a small one goes to a line, then
// over.
Int3 lattice_step(const Lattice *lattice, Box box, Side side);
// Where a box of that size stands in for `old`: on the same surface, about as centred, and on the same
// lattice.
Box lattice_refit(const Lattice *lattice, Box old, Int3 size);

// A steered piece's place. All zero: it has none yet.
typedef struct {
    GridId grid;
    Box box;
    Lattice lattice;
} Ghost;

Ghost ghost_at(const Preview *preview);
void ghost_fit(Ghost *ghost, const Piece *piece, Alignment alignment); // after either may have changed
// It stays within reach of `eye`, which is in the world's frame.
void ghost_step(Ghost *ghost, const World *world, Vec3 eye, Side side);
MUST_USE Err ghost_preview(const Ghost *ghost, const World *world, const Piece *piece, Bounds keep_clear,
                           Preview *out, Error *error);
