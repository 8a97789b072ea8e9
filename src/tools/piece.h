// tools/piece.h: a brick or a prefab in the hand: its shape, its size and how it is turned.
#pragma once

#include "tools/prefab.h"

enum { PIECE_MAX_HALF = 500, PIECE_NAME_BYTES = 96 };

typedef struct {
    const char *asset;  // from the shape table or a catalog, which must outlive the piece
    const Shape *shape; // NULL: a stand-in box
    Int3 half;
    bool is_resizable;
    Orientation orientation;
    bool is_pointed;      // the player has set where its top points, so it does not turn to suit studs
    const Prefab *prefab; // instead of a brick; it must outlive the piece
    bool is_loose;        // it becomes a moving grid
} Piece;

Piece piece_of_shape(const Shape *shape); // upright, at a size that shows what it is
Piece piece_of_brick(const Catalog *catalog, const Brick *brick);
Piece piece_of_prefab(const Prefab *prefab);
Box piece_box(const Piece *piece, Int3 position); // as it is turned
static inline bool piece_is_pointed(const Piece *piece)
{
    return piece->is_pointed || piece->orientation / 4 != SIDE_Z_POS;
}
static inline bool piece_has_sizes(const Piece *piece) // else it comes in one
{
    return piece->is_resizable && piece->shape && piece->shape->step.x != 0;
}
// Appends it to a player's edit that only adds. A prefab keeps its own paint.
MUST_USE Err piece_add(const Piece *piece, const World *world, GridId grid, Int3 position, Traits traits,
                       Edit *edit, Error *error);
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
