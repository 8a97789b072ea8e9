#include "tools/alignment.h"

#include "base/words.h"

static const struct {
    const char *title;
    Int3 cell; // zero: it depends
} modes[ALIGNMENT_COUNT] = {
    [ALIGNMENT_AUTOMATIC] = {N_("automatic"), {{0}}}, [ALIGNMENT_BRICK] = {N_("brick"), {{0}}},
    [ALIGNMENT_PLATE] = {N_("plate"), {{10, 10, 4}}}, [ALIGNMENT_HALF] = {N_("half"), {{5, 5, 2}}},
    [ALIGNMENT_FIFTH] = {N_("fifth"), {{2, 2, 2}}},   [ALIGNMENT_TENTH] = {N_("tenth"), {{1, 1, 1}}},
    [ALIGNMENT_OWN] = {N_("your own"), {{0}}},
};

static Int3 size_of(const Piece *piece)
{
    return int3_max(int3_scale(piece->half, 2), int3(1, 1, 1));
}

const char *alignment_title(AlignmentMode mode)
{
    return _(modes[mode].title);
}

Int3 alignment_cell(Alignment alignment, const Piece *piece)
{
    if (modes[alignment.mode].cell.x)
        return modes[alignment.mode].cell;
    if (alignment.mode == ALIGNMENT_BRICK)
        return size_of(piece);
    return alignment.mode == ALIGNMENT_OWN && alignment.own_cell.x ? alignment.own_cell : piece_pitch(piece);
}

Int3 alignment_cell_facing(Alignment alignment, const Piece *piece, Side up)
{
    const Orientation turn = alignment.mode == ALIGNMENT_BRICK
                                 ? piece->orientation
                                 : (Orientation)(up * 4 + piece->orientation % 4U);
    return orient_extents(turn, alignment_cell(alignment, piece));
}

void alignment_next(Alignment *alignment)
{
    alignment->mode = (alignment->mode + 1) % (alignment->own_cell.x ? ALIGNMENT_COUNT : ALIGNMENT_OWN);
}

void alignment_adopt(Alignment *alignment, const Piece *piece)
{
    *alignment = (Alignment){ALIGNMENT_OWN, size_of(piece)};
}
