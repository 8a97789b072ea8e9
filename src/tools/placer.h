// tools/placer.h: decides where a piece would go.
//
// It rests on the surface aimed at, and never cuts it. Across that surface it keeps to a lattice that follows
// the brick aimed at, held by the pivot that suits. Unless it is pointed, it turns to fit studs, sockets or
// else that brick. If the nearest place is taken, it moves to the nearest free one that still covers the
// point aimed at.
#pragma once

#include "tools/aim.h"
#include "tools/alignment.h"

// In a grid's frame.
typedef struct {
    Int3 origin; // a corner, on the surface
    Int3 cell;
    Side side; // the way that the surface faces
    Side up;   // of the studs there, or else of the brick
} Lattice;

typedef struct {
    GridId grid;
    Piece piece;    // as it has turned
    Brick brick;    // its traits are left to the caller. A prefab has only its position and orientation
    Error obstacle; // why it cannot go there; ERR_NONE when it can
    BrickId joint;  // that would hold it, or zero
    Lattice lattice;
} Preview;

// `keep_clear` is the space that the player takes up, in the world's frame; it may be empty.
// Fails when the aim is on nothing, and then there is no preview to show.
MUST_USE Err placer_preview(const World *world, const Aim *aim, const Piece *piece, Alignment alignment,
                            Bounds keep_clear, Preview *out, Error *error);

// Why that piece, with its centre there, cannot be: as for a preview. It adds a kind to the catalog only if
// exact shapes must be compared.
MUST_USE Err placer_check(const World *world, GridId grid, const Piece *piece, Int3 position,
                          Bounds keep_clear, Error *error);
MUST_USE Err placer_check_ground(const World *world, GridId grid, Box box, Error *error);
