// world/models/models.h: the models that the shape table names, by the file that holds them.
#pragma once

#include "world/models/curves.h"

// A fixed shape's model is always given its row's size, and is stretched if the brick has another.
typedef void Model(Modeller *m, Int3 half);

// chess.c
Model make_pawn, make_rook, make_knight, make_bishop, make_queen, make_king;

// curios.c
Model make_pumpkin, make_carved_pumpkin, make_cauldron, make_flame, make_bone, make_diagonal_bone,
    make_coffin, make_coffin_lid, make_gravestone, make_frog, make_rat, make_coin, make_diagonal_coin,
    make_ingot;

// gears.c
Model make_spur_gear, make_bevel_gear, make_crown_gear, make_ring_gear, make_rack, make_worm, make_pulley,
    make_axle, make_cv_joint, make_differential, make_steering_wheel, make_clutch;

// kitchen.c
Model make_sausage, make_turkey, make_turkey_leg, make_swirl, make_chalice, make_jar, make_fork, make_spoon;

// machines.c
Model make_seat, make_engine, make_thruster, make_cannon, make_gyroscope, make_button, make_pressed_button,
    make_square_button, make_pressed_square_button, make_switch, make_flipped_switch, make_speaker,
    make_target, make_bearing, make_motor, make_servo, make_wheel_joint, make_coupler, make_socket;

// panels.c
Model make_and_gate, make_nand_gate, make_or_gate, make_nor_gate, make_xor_gate, make_not_gate, make_add_gate,
    make_subtract_gate, make_multiply_gate, make_divide_gate, make_maths_gate, make_equal_gate,
    make_unequal_gate, make_greater_gate, make_less_gate, make_vector_gate, make_text_gate,
    make_variable_gate, make_time_gate, make_exec_gate, make_event_gate, make_entity_gate, make_plain_gate,
    make_microchip, make_spawn_pad, make_bot_pad, make_prefab_pad, make_checkpoint_pad, make_goal_pad,
    make_destination_pad, make_reroute_node;

// patterns.c
Model make_spikes, make_spike_plate, make_lattice, make_picket_fence, make_baguette, make_round_dish,
    make_square_dish, make_wing, make_fin, make_zone_projector, make_slider;

// plants.c
Model make_fern, make_flower, make_small_flower, make_rose, make_tulip, make_lotus, make_bush, make_leaf_bush,
    make_pine_tree, make_branch, make_hedge, make_hedge_corner;

// rounds.c
Model make_pole, make_round_half, make_round_corner, make_corner_tile, make_inverse_corner_tile,
    make_rounded_cap, make_arch, make_arch_inverted, make_round, make_small_round, make_small_cone, make_cone,
    make_inverted_cone, make_octo, make_octo_cone, make_octo_cone_inverted, make_octo_elbow,
    make_octo_elbow_inverted, make_octo_tee, make_octo_tee_inverted;

// slopes.c
Model make_plain_box, make_brick, make_tile, make_studded, make_side_stud_brick, make_ramp, make_ramp_corner,
    make_ramp_inner_corner, make_ramp_inverted, make_ramp_corner_inverted, make_ramp_inner_corner_inverted,
    make_crest, make_crest_end, make_crest_corner, make_wedge, make_micro_wedge, make_side_wedge,
    make_side_wedge_tile, make_micro_ramp, make_micro_corner, make_micro_inner_corner,
    make_micro_outer_corner, make_micro_triangle_corner, make_micro_half_inner_corner,
    make_micro_half_inner_corner_inverted, make_micro_half_outer_corner;

// specials.c
Model make_side_stud_lip, make_corner, make_centre_stud, make_centre_socket, make_overhang, make_slipper,
    make_door_frame, make_lattice_plate, make_ladder, make_handle;

// For any name of a gate, old or new: the asset whose row stands for its family, and its own half extents.
const char *gate_family(const char *asset);
Int3 gate_size(const char *asset);

// entities.c
Model make_wheel, make_ball;
