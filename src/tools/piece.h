// tools/piece.h: a brick in the hand: its shape, its size and how it is turned.
#pragma once

#include "world/catalog.h"

enum { PIECE_MAX_HALF = 500, PIECE_NAME_BYTES = 96 };

typedef struct {
    const char *asset;  // from the shape table or a catalog, which must outlive the piece
    const Shape *shape; // NULL: a stand-in box
    Int3 half;
    bool is_resizable;
    Orientation orientation;
} Piece;

Piece piece_of_shape(const Shape *shape); // upright, at a size that shows what it is
Piece piece_of_brick(const Catalog *catalog, const Brick *brick);
MUST_USE Err piece_kind(const Piece *piece, Catalog *catalog, KindId *out, Error *error);

void piece_rotate(Piece *piece);   // a quarter turn about its top
void piece_reorient(Piece *piece); // points its top the next of the six ways
// Makes it `steps` studs, plates or microbricks larger along one of its own axes. A refusal changes nothing.
MUST_USE Err piece_resize(Piece *piece, int axis, int steps, Error *error);

typedef enum { DIMENSION_WIDTH, DIMENSION_LENGTH, DIMENSION_HEIGHT } Dimension;

// Which of its own axes runs across the view, away or up for someone who faces `yaw`, when it lies on a grid
// that is turned so. The three always differ.
int piece_axis_as_seen(const Piece *piece, Quat grid_rotation, float yaw, Dimension dimension);

// The spacing of the places where it may go, along its own axes.
Int3 piece_pitch(const Piece *piece);

// Such as "Brick 2 × 4", "Arch 1 × 4, 3 bricks high" or "Tile 1 × 2, 1 plate high".
void piece_name(const Piece *piece, char out[PIECE_NAME_BYTES]);
