// Every shape, in the order that a player browses them.
#include "world/models/models.h"

// Each gives a row's `size` and `step`.
// clang-format off
#define STUDS(x, y, z) {{x, y, z}}, {{5, 5, 2}}
#define MICRO {{1, 1, 1}}, {{1, 1, 1}}
#define RAIL {{5, 5, 1}}, {{1, 5, 1}}
#define FIXED(x, y, z) {{x, y, z}}, {{0, 0, 0}}
// clang-format on

static const Shape shapes[] = {
    // Boxes
    {"PB_DefaultBrick", "Brick", STUDS(5, 5, 2), true, make_brick},
    {"PB_DefaultTile", "Tile", STUDS(5, 5, 2), true, make_tile},
    {"PB_DefaultSmoothTile", "Smooth tile", STUDS(5, 5, 2), true, make_tile},
    {"PB_DefaultStudded", "Studded brick", STUDS(5, 5, 2), true, make_studded},
    {"PB_DefaultMicroBrick", "Microbrick", MICRO, true, make_plain_box},

    // Ramps, wedges and arches
    {"PB_DefaultRamp", "Ramp", STUDS(10, 5, 2), false, make_ramp},
    {"PB_DefaultRampCorner", "Ramp corner", STUDS(10, 10, 2), false, make_ramp_corner},
    {"PB_DefaultRampInnerCorner", "Ramp inner corner", STUDS(10, 10, 2), false, make_ramp_inner_corner},
    {"PB_DefaultRampInverted", "Inverted ramp", STUDS(10, 5, 2), false, make_ramp_inverted},
    {"PB_DefaultRampCornerInverted", "Inverted ramp corner", STUDS(10, 10, 2), false,
     make_ramp_corner_inverted},
    {"PB_DefaultRampInnerCornerInverted", "Inverted ramp inner corner", STUDS(10, 10, 2), false,
     make_ramp_inner_corner_inverted},
    {"PB_DefaultRampCrest", "Crest", STUDS(5, 5, 2), false, make_crest},
    {"PB_DefaultRampCrestEnd", "Crest end", STUDS(5, 5, 2), false, make_crest_end},
    {"PB_DefaultRampCrestCorner", "Crest corner", STUDS(5, 5, 2), false, make_crest_corner},
    {"PB_DefaultWedge", "Wedge", STUDS(5, 5, 2), false, make_wedge},
    {"PB_DefaultSideWedge", "Side wedge", STUDS(5, 5, 2), false, make_side_wedge},
    {"PB_DefaultSideWedgeTile", "Side wedge tile", STUDS(5, 5, 2), false, make_side_wedge_tile},
    {"PB_DefaultArch", "Arch", STUDS(5, 15, 4), false, make_arch},
    {"PB_DefaultArchInverted", "Inverted arch", STUDS(5, 15, 4), false, make_arch_inverted},

    // Micro shapes
    {"PB_DefaultMicroWedge", "Micro wedge", MICRO, false, make_micro_wedge},
    {"PB_DefaultMicroRamp", "Micro ramp", MICRO, false, make_micro_ramp},
    {"PB_DefaultMicroWedgeCorner", "Micro corner", MICRO, false, make_micro_corner},
    {"PB_DefaultMicroWedgeInnerCorner", "Micro inner corner", MICRO, false, make_micro_inner_corner},
    {"PB_DefaultMicroWedgeOuterCorner", "Micro outer corner", MICRO, false, make_micro_outer_corner},
    {"PB_DefaultMicroWedgeTriangleCorner", "Micro triangle corner", MICRO, false, make_micro_triangle_corner},
    {"PB_DefaultMicroWedgeHalfInnerCorner", "Micro half inner corner", MICRO, false,
     make_micro_half_inner_corner},
    {"PB_DefaultMicroWedgeHalfInnerCornerInverted", "Micro half inner corner, mirrored", MICRO, false,
     make_micro_half_inner_corner_inverted},
    {"PB_DefaultMicroWedgeHalfOuterCorner", "Micro half outer corner", MICRO, false,
     make_micro_half_outer_corner},
    {"PB_DefaultPole", "Pole", MICRO, false, make_pole},
    {"PB_DefaultMicroRoundHalf", "Micro half round", MICRO, false, make_round_half},
    {"PB_DefaultMicroRoundCorner", "Micro round corner", MICRO, false, make_round_corner},

    // Other resizable shapes
    {"PB_RoundedCap", "Rounded cap", STUDS(5, 5, 2), false, make_rounded_cap},
    {"PB_Spike", "Spikes", STUDS(5, 5, 2), false, make_spikes},
    {"BP_SpikePlate", "Spike plate", STUDS(5, 5, 2), false, make_spike_plate},
    {"BP_LatticeThin", "Thin lattice", {{5, 5, 1}}, {{5, 5, 1}}, false, make_lattice},
    {"PB_PicketFence", "Picket fence", STUDS(5, 5, 12), false, make_picket_fence},
    {"BP_RoundPlate", "Round dish", {{5, 5, 1}}, {{5, 5, 1}}, false, make_round_dish},
    {"BP_SquarePlate", "Square dish", {{5, 5, 1}}, {{5, 5, 1}}, false, make_square_dish},
    {"PB_Baguette", "Baguette", STUDS(10, 5, 2), false, make_baguette},
    {"PB_Frog", "Resizable frog", MICRO, false, make_frog},
    {"PB_Rat", "Resizable rat", MICRO, false, make_rat},
    {"PB_AerodynamicSurface", "Wing", STUDS(5, 5, 2), false, make_wing},
    {"PB_AerodynamicSurfaceVertical", "Fin", STUDS(5, 5, 4), false, make_fin},
    {"BP_ZoneProjector", "Zone projector", STUDS(5, 5, 2), false, make_zone_projector},
    {"PB_SliderJoint", "Slider", RAIL, false, make_slider},
    {"PB_RigidSliderJoint", "Rigid slider", RAIL, false, make_slider},
    {"PB_MotorSliderJoint", "Motor slider", RAIL, false, make_slider},
    {"PB_ServoSliderJoint", "Servo slider", RAIL, false, make_slider},

    // Rounds, cones and octos
    {"B_1x1F_Round", "1x1 round plate", FIXED(5, 5, 2), false, make_small_round},
    {"B_1x1_Round", "1x1 round", FIXED(5, 5, 6), false, make_small_round},
    {"B_2x2F_Round", "2x2 round plate", FIXED(10, 10, 2), false, make_round},
    {"B_2x2_Round", "2x2 round", FIXED(10, 10, 6), false, make_round},
    {"B_4x4_Round", "4x4 round", FIXED(20, 20, 6), false, make_round},
    {"B_1x1_Cone", "1x1 cone", FIXED(5, 5, 6), false, make_small_cone},
    {"B_2x2_Cone", "2x2 cone", FIXED(10, 10, 12), false, make_cone},
    {"B_Inverted_Cone", "Inverted cone", FIXED(5, 5, 8), false, make_inverted_cone},
    {"B_1x1F_Octo", "1x1 octo plate", FIXED(5, 5, 2), false, make_octo},
    {"B_2x2F_Octo", "2x2 octo plate", FIXED(10, 10, 2), false, make_octo},
    {"B_1x_Octo", "1x octo", FIXED(5, 5, 5), false, make_octo},
    {"B_2x_Octo", "2x octo", FIXED(10, 10, 10), false, make_octo},
    {"B_2x_Octo_Cone", "2x octo cone", FIXED(10, 10, 10), false, make_octo_cone},
    {"B_1x_Octo_90Deg", "1x octo elbow", FIXED(5, 5, 5), false, make_octo_elbow},
    {"B_1x_Octo_90Deg_Inv", "1x octo elbow, inverted", FIXED(5, 5, 5), false, make_octo_elbow_inverted},
    {"B_2x_Octo_90Deg", "2x octo elbow", FIXED(10, 10, 10), false, make_octo_elbow},
    {"B_2x_Octo_90Deg_Inv", "2x octo elbow, inverted", FIXED(10, 10, 10), false, make_octo_elbow_inverted},
    {"B_1x_Octo_T", "1x octo tee", FIXED(5, 5, 5), false, make_octo_tee},
    {"B_1x_Octo_T_Inv", "1x octo tee, inverted", FIXED(5, 5, 5), false, make_octo_tee_inverted},
    {"B_2x_Octo_T", "2x octo tee", FIXED(10, 10, 10), false, make_octo_tee},
    {"B_2x_Octo_T_Inv", "2x octo tee, inverted", FIXED(10, 10, 10), false, make_octo_tee_inverted},
    {"B_2x2F_Octo_Converter", "Octo converter", FIXED(10, 10, 2), false, make_octo_cone},
    {"B_2x2F_Octo_Converter_Inv", "Octo converter, inverted", FIXED(10, 10, 2), false,
     make_octo_cone_inverted},

    // Special bricks
    {"B_1x1_Brick_Side", "1x1 side stud", FIXED(5, 5, 6), true, make_side_stud_brick},
    {"B_1x1_Brick_Side_Lip", "1x1 side stud with lip", FIXED(5, 5, 6), false, make_side_stud_lip},
    {"B_1x4_Brick_Side", "1x4 side studs", FIXED(20, 5, 6), true, make_side_stud_brick},
    {"B_2x_Cube_Side", "2x cube with side studs", FIXED(10, 10, 10), true, make_studded},
    {"B_2x2_Corner", "2x2 corner", FIXED(10, 10, 6), false, make_corner},
    {"B_1x1f_Tile_Corner", "Round corner tile", FIXED(5, 5, 2), false, make_corner_tile},
    {"B_1x1f_Inverse_Tile_Corner", "Inverse corner tile", FIXED(5, 5, 2), false, make_inverse_corner_tile},
    {"B_1x2f_Plate_Center", "1x2 centre stud", FIXED(10, 5, 2), false, make_centre_stud},
    {"B_1x2f_Plate_Center_Inv", "1x2 centre socket", FIXED(10, 5, 2), false, make_centre_socket},
    {"B_2x2f_Plate_Center", "2x2 centre stud", FIXED(10, 10, 2), false, make_centre_stud},
    {"B_2x2f_Plate_Center_Inv", "2x2 centre socket", FIXED(10, 10, 2), false, make_centre_socket},
    {"B_1x2_Overhang", "1x2 overhang", FIXED(6, 10, 5), false, make_overhang},
    {"B_2x2_Overhang", "2x2 overhang", FIXED(6, 10, 10), false, make_overhang},
    {"B_2x1_Slipper", "2x1 slipper", FIXED(10, 5, 6), false, make_slipper},
    {"B_2x2_Slipper", "2x2 slipper", FIXED(10, 10, 6), false, make_slipper},
    {"B_2x4_Door_Frame", "Door frame", FIXED(10, 20, 36), false, make_door_frame},
    {"B_8x8_Lattice_Plate", "Lattice plate", FIXED(40, 40, 2), false, make_lattice_plate},
    {"B_Picket_Fence", "1x4 picket fence", FIXED(20, 5, 12), false, make_picket_fence},
    {"B_Ladder", "Ladder", FIXED(12, 15, 12), false, make_ladder},
    {"B_Handle", "Handle", FIXED(5, 10, 6), false, make_handle},

    // Plants
    {"B_Pine_Tree", "Pine tree", FIXED(20, 20, 38), false, make_pine_tree},
    {"B_Bush", "Bush", FIXED(15, 15, 16), false, make_bush},
    {"B_Leaf_Bush", "Leafy bush", FIXED(26, 26, 20), false, make_leaf_bush},
    {"B_Branch", "Branch", FIXED(20, 11, 2), false, make_branch},
    {"B_Fern", "Fern", FIXED(10, 10, 2), false, make_fern},
    {"B_Flower", "Flower", FIXED(10, 10, 2), false, make_flower},
    {"B_Small_Flower", "Small flower", FIXED(5, 5, 2), false, make_small_flower},
    {"B_Rose", "Rose", FIXED(5, 5, 4), false, make_rose},
    {"B_Tulip", "Tulip", FIXED(5, 5, 6), false, make_tulip},
    {"B_Lotus_1x1", "1x1 lotus", FIXED(5, 5, 3), false, make_lotus},
    {"B_Lotus_2x2", "2x2 lotus", FIXED(10, 10, 5), false, make_lotus},
    {"B_Hedge_1x1", "1x1 hedge", FIXED(5, 5, 6), false, make_hedge},
    {"B_Hedge_1x2", "1x2 hedge", FIXED(5, 10, 6), false, make_hedge},
    {"B_Hedge_1x4", "1x4 hedge", FIXED(5, 20, 6), false, make_hedge},
    {"B_Hedge_1x1_Corner", "Hedge corner", FIXED(5, 5, 6), false, make_hedge_corner},

    // Chess
    {"B_Pawn", "Pawn", FIXED(5, 5, 6), false, make_pawn},
    {"B_Rook", "Rook", FIXED(5, 5, 6), false, make_rook},
    {"B_Knight", "Knight", FIXED(5, 5, 8), false, make_knight},
    {"B_Bishop", "Bishop", FIXED(5, 5, 10), false, make_bishop},
    {"B_Queen", "Queen", FIXED(5, 5, 12), false, make_queen},
    {"B_King", "King", FIXED(5, 5, 12), false, make_king},

    // Food and tableware
    {"B_Sausage", "Sausage", FIXED(10, 5, 2), false, make_sausage},
    {"B_Turkey_Body", "Turkey", FIXED(15, 10, 7), false, make_turkey},
    {"B_Turkey_Leg", "Turkey leg", FIXED(10, 5, 3), false, make_turkey_leg},
    {"B_Swirl_Plate", "Swirl", FIXED(5, 5, 4), false, make_swirl},
    {"B_Chalice", "Chalice", FIXED(5, 5, 10), false, make_chalice},
    {"B_Jar", "Jar", FIXED(9, 9, 12), false, make_jar},
    {"B_Fork", "Fork", FIXED(4, 10, 2), false, make_fork},
    {"B_Spoon", "Spoon", FIXED(4, 10, 2), false, make_spoon},

    // Halloween, creatures and treasure
    {"B_Pumpkin", "Pumpkin", FIXED(10, 10, 7), false, make_pumpkin},
    {"B_Pumpkin_Carved", "Carved pumpkin", FIXED(10, 10, 7), false, make_carved_pumpkin},
    {"B_Cauldron", "Cauldron", FIXED(10, 10, 10), false, make_cauldron},
    {"B_Flame", "Flame", FIXED(5, 5, 10), false, make_flame},
    {"B_Bone", "Diagonal bone", FIXED(10, 10, 2), false, make_diagonal_bone},
    {"B_BoneStraight", "Bone", FIXED(10, 5, 2), false, make_bone},
    {"B_Coffin", "Coffin", FIXED(5, 20, 30), false, make_coffin},
    {"B_Coffin_Lid", "Coffin lid", FIXED(10, 20, 30), false, make_coffin_lid},
    {"B_Gravestone", "Gravestone", FIXED(10, 20, 20), false, make_gravestone},
    {"B_Frog", "Frog", FIXED(10, 10, 7), false, make_frog},
    {"B_Frog_Small", "Small frog", FIXED(5, 5, 4), false, make_frog},
    {"B_Rat", "Rat", FIXED(5, 15, 4), false, make_rat},
    {"B_1x1_Coin", "Coin", FIXED(5, 5, 1), false, make_coin},
    {"B_1x1_Coin_Diagonal", "Diagonal coin", FIXED(5, 5, 1), false, make_diagonal_coin},
    {"B_1x2_MetalIngot", "Ingot", FIXED(10, 5, 2), false, make_ingot},

    // Machines
    {"B_Seat", "Seat", FIXED(10, 10, 11), false, make_seat},
    {"B_Vehicle_Engine", "Engine", FIXED(10, 11, 10), false, make_engine},
    {"B_2x2_Thruster", "Thruster", FIXED(10, 10, 8), false, make_thruster},
    {"B_2x2_Cannon", "Cannon", FIXED(10, 10, 40), false, make_cannon},
    {"B_Gyroscope", "Gyroscope", FIXED(5, 5, 2), false, make_gyroscope},
    {"B_Button", "Button", FIXED(5, 5, 2), false, make_button},
    {"B_Button_Pressed", "Pressed button", FIXED(5, 5, 2), false, make_pressed_button},
    {"B_Button_Square", "Square button", FIXED(5, 5, 2), false, make_square_button},
    {"B_Button_Square_Pressed", "Pressed square button", FIXED(5, 5, 2), false, make_pressed_square_button},
    {"B_Switch_Test", "Switch", FIXED(5, 5, 3), false, make_switch},
    {"B_Switch_Flipped", "Flipped switch", FIXED(5, 5, 3), false, make_flipped_switch},
    {"B_1x1F_Speaker", "1x1 speaker", FIXED(5, 5, 2), false, make_speaker},
    {"B_2x2F_Speaker", "2x2 speaker", FIXED(10, 10, 2), false, make_speaker},
    {"B_1x1_SoundEmitter", "Sound emitter", FIXED(5, 5, 2), false, make_speaker},
    {"B_2x2F_Target", "Target", FIXED(10, 10, 2), false, make_target},

    // Joints
    {"B_Joint_Bearing", "Bearing", FIXED(5, 5, 1), false, make_bearing},
    {"B_Joint_RigidBearing", "Rigid bearing", FIXED(5, 5, 1), false, make_bearing},
    {"B_Joint_Motor", "Motor", FIXED(5, 5, 1), false, make_motor},
    {"B_Joint_Servo", "Servo", FIXED(5, 5, 1), false, make_servo},
    {"B_Joint_Wheel", "Wheel joint", FIXED(5, 5, 1), false, make_wheel_joint},
    {"B_Joint_Wheel_Suspension", "Sprung wheel joint", FIXED(5, 5, 1), false, make_wheel_joint},
    {"B_Joint_Coupler", "Coupler", FIXED(5, 5, 1), false, make_coupler},
    {"B_Joint_Fixed", "Fixed joint", FIXED(5, 5, 1), false, make_coupler},
    {"B_Joint_Socket", "Socket", FIXED(5, 5, 2), false, make_socket},
    {"B_Joint_Bearing_Micro", "Micro bearing", FIXED(1, 1, 1), false, make_bearing},
    {"B_Joint_RigidBearing_Micro", "Micro rigid bearing", FIXED(1, 1, 1), false, make_bearing},
    {"B_Joint_Motor_Micro", "Micro motor", FIXED(1, 1, 1), false, make_motor},
    {"B_Joint_Servo_Micro", "Micro servo", FIXED(1, 1, 1), false, make_servo},
    {"B_Joint_Wheel_Micro", "Micro wheel joint", FIXED(1, 1, 1), false, make_wheel_joint},
    {"B_Joint_Wheel_Micro_Suspension", "Micro sprung wheel joint", FIXED(1, 1, 1), false, make_wheel_joint},
    {"B_Joint_Socket_Micro", "Micro socket", FIXED(1, 1, 1), false, make_socket},

    // Pads
    {"B_SpawnPoint", "Spawn point", FIXED(20, 20, 2), false, make_spawn_pad},
    {"B_Bot_Spawn_Point", "Bot spawn point", FIXED(20, 20, 2), false, make_bot_pad},
    {"B_Spawn_Point_Prefab", "Prefab spawn point", FIXED(40, 40, 2), false, make_prefab_pad},
    {"B_CheckPoint", "Checkpoint", FIXED(20, 20, 2), false, make_checkpoint_pad},
    {"B_GoalPoint", "Goal", FIXED(20, 20, 2), false, make_goal_pad},
    {"B_DestinationPoint", "Destination", FIXED(20, 20, 2), false, make_destination_pad},

    // Wiring. A gate with no row of its own uses the one that gate_family() names.
    {"B_1x1_Reroute_Node", "Reroute node", FIXED(1, 1, 1), false, make_reroute_node},
    {"B_1x1_Microchip", "Microchip", FIXED(5, 5, 2), false, make_microchip},
    {"B_1x1_Gate_Expr_LogicalAND", "AND gate", FIXED(5, 5, 2), false, make_and_gate},
    {"B_1x1_Gate_Expr_LogicalNAND", "NAND gate", FIXED(5, 5, 2), false, make_nand_gate},
    {"B_1x1_Gate_Expr_LogicalOR", "OR gate", FIXED(5, 5, 2), false, make_or_gate},
    {"B_1x1_Gate_Expr_LogicalNOR", "NOR gate", FIXED(5, 5, 2), false, make_nor_gate},
    {"B_1x1_Gate_Expr_LogicalXOR", "XOR gate", FIXED(5, 5, 2), false, make_xor_gate},
    {"B_1x1_Gate_Expr_LogicalNOT", "NOT gate", FIXED(5, 5, 2), false, make_not_gate},
    {"B_1x1_Gate_Expr_MathAdd", "Add gate", FIXED(5, 5, 2), false, make_add_gate},
    {"B_1x1_Gate_Expr_MathSubtract", "Subtract gate", FIXED(5, 5, 2), false, make_subtract_gate},
    {"B_1x1_Gate_Expr_MathMultiply", "Multiply gate", FIXED(5, 5, 2), false, make_multiply_gate},
    {"B_1x1_Gate_Expr_MathDivide", "Divide gate", FIXED(5, 5, 2), false, make_divide_gate},
    {"B_1x1_Gate_Expr_MathSqrt", "Square root gate", FIXED(5, 5, 2), false, make_maths_gate},
    {"B_1x1_Gate_Expr_CompareEqual", "Equal gate", FIXED(5, 5, 2), false, make_equal_gate},
    {"B_1x1_Gate_Expr_CompareNotEqual", "Not equal gate", FIXED(5, 5, 2), false, make_unequal_gate},
    {"B_1x1_Gate_Expr_CompareGreater", "Greater gate", FIXED(5, 5, 2), false, make_greater_gate},
    {"B_1x1_Gate_Expr_CompareLess", "Less gate", FIXED(5, 5, 2), false, make_less_gate},
    {"B_1x1_Gate_Expr_MakeVector", "Vector gate", FIXED(5, 5, 2), false, make_vector_gate},
    {"B_1x1_Gate_Expr_String_Concatenate", "Join text gate", FIXED(5, 5, 2), false, make_text_gate},
    {"B_1x1_Gate_Variable", "Variable", FIXED(5, 5, 2), false, make_variable_gate},
    {"B_1x1_Gate_Timer", "Timer", FIXED(5, 5, 2), false, make_time_gate},
    {"B_1x1_Gate_Exec_Branch", "Branch gate", FIXED(5, 5, 2), false, make_exec_gate},
    {"B_1x1_Gate_Event_ChatCommand", "Chat command event", FIXED(5, 5, 2), false, make_event_gate},
    {"B_1x1_Gate_Exec_Entity_Teleport", "Teleport gate", FIXED(5, 5, 2), false, make_entity_gate},
    {"B_1x1_Gate_Expr_Select", "Select gate", FIXED(5, 5, 2), false, make_plain_gate},
};

size_t shape_count(void)
{
    return COUNT_OF(shapes);
}

const Shape *shape_at(size_t index)
{
    return &shapes[index];
}
