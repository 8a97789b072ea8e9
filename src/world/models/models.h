// world/models/models.h: the models that the shape table names, by the file that holds them.
#pragma once

#include "world/models/modeller.h"

// A fixed shape's model is always given its row's size, and is stretched if the brick has another.
typedef void Model(Modeller *m, Int3 half);

// slopes.c
Model make_plain_box, make_brick, make_tile, make_studded, make_side_stud_brick, make_ramp, make_ramp_corner,
    make_ramp_inner_corner, make_ramp_inverted, make_ramp_corner_inverted, make_ramp_inner_corner_inverted,
    make_crest, make_crest_end, make_crest_corner, make_wedge, make_micro_wedge, make_side_wedge,
    make_side_wedge_tile, make_micro_ramp, make_micro_corner, make_micro_inner_corner,
    make_micro_outer_corner, make_micro_triangle_corner, make_micro_half_inner_corner,
    make_micro_half_inner_corner_inverted, make_micro_half_outer_corner;

// For any name of a gate, old or new: the asset whose row stands for its family, and its own half extents.
const char *gate_family(const char *asset);
Int3 gate_size(const char *asset);
