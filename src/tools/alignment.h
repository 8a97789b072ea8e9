// tools/alignment.h: the lattices that a piece can keep to. One row of alignment.c defines each.
#pragma once

#include "tools/piece.h"

typedef enum {
    ALIGNMENT_AUTOMATIC,
    ALIGNMENT_BRICK,
    ALIGNMENT_PLATE,
    ALIGNMENT_HALF,
    ALIGNMENT_FIFTH,
    ALIGNMENT_TENTH,
    ALIGNMENT_OWN,
    ALIGNMENT_COUNT,
} AlignmentMode;

// All zero is automatic.
typedef struct {
    AlignmentMode mode;
    Int3 own_cell; // zero until the player has chosen one
} Alignment;

const char *alignment_title(AlignmentMode mode);
Int3 alignment_cell(Alignment alignment, const Piece *piece); // along the piece's own axes
// In a grid's frame, on a surface whose own top points `up`.
Int3 alignment_cell_facing(Alignment alignment, const Piece *piece, Side up);
void alignment_next(Alignment *alignment);                      // passes over their own while there is none
void alignment_adopt(Alignment *alignment, const Piece *piece); // its size becomes their own lattice
