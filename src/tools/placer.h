// tools/placer.h: decides where a piece would go.
//
// It rests on the surface aimed at, and never cuts it. Across that surface it keeps to a lattice that follows
// the brick aimed at. If the nearest place is taken, it moves to the nearest free one that still covers the
// point aimed at.
#pragma once

#include "tools/aim.h"
#include "tools/piece.h"

// In a grid's frame.
typedef struct {
    Int3 origin; // a corner, on the surface
    Int3 cell;
    Side side; // the way that the surface faces
} Lattice;

typedef struct {
    GridId grid;
    Brick brick;    // its traits are left to the caller
    Error obstacle; // why it cannot go there; ERR_NONE when it can
    Lattice lattice;
} Preview;

// `cell` is the lattice's, along the piece's own axes.
// `keep_clear` is the space that the player takes up, in the world's frame; it may be empty.
// Fails when the aim is on nothing, and then there is no preview to show.
MUST_USE Err placer_preview(const World *world, const Aim *aim, const Piece *piece, Int3 cell,
                            Bounds keep_clear, Preview *out, Error *error);

// Why that piece, with its centre there, cannot be: as for a preview. It adds a kind to the catalog only if
// exact shapes must be compared.
MUST_USE Err placer_check(const World *world, GridId grid, const Piece *piece, Int3 position,
                          Bounds keep_clear, Error *error);
