// tools/placer.h: decides where a piece would go.
//
// It rests on the surface aimed at, and never cuts it. Across that surface it keeps to a lattice that follows
// the brick aimed at. If the nearest place is taken, it moves to the nearest free one that still covers the
// point aimed at.
#pragma once

#include "tools/aim.h"
#include "tools/piece.h"

typedef struct {
    GridId grid;
    Brick brick;    // its traits are left to the caller
    Error obstacle; // why it cannot go there; ERR_NONE when it can
} Preview;

// `keep_clear` is the space that the player takes up, in the world's frame; it may be empty.
// Fails when the aim is on nothing, and then there is no preview to show.
MUST_USE Err placer_preview(const World *world, const Aim *aim, const Piece *piece, Bounds keep_clear,
                            Preview *out, Error *error);
