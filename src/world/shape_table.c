// Every shape, in the order that a player browses them.
#include "base/words.h"
#include "world/models/models.h"

#include <string.h>

// Each gives a row's `size` and `step`.
// clang-format off
#define STUDS(x, y, z) {{x, y, z}}, {{5, 5, 2}}
#define MICRO {{1, 1, 1}}, {{1, 1, 1}}
#define RAIL {{5, 5, 1}}, {{1, 5, 1}}
#define AXLE {{2, 2, 2}}, {{2, 2, 1}}
#define RACK {{4, 2, 3}}, {{2, 1, 1}}
#define FIXED(x, y, z) {{x, y, z}}, {{0, 0, 0}}
// clang-format on

static const Shape shapes[] = {
    // Boxes
    {"PB_DefaultBrick", N_("Brick"), STUDS(5, 5, 2), true, make_brick},
    {"PB_DefaultTile", N_("Tile"), STUDS(5, 5, 2), true, make_tile},
    {"PB_DefaultSmoothTile", N_("Smooth tile"), STUDS(5, 5, 2), true, make_tile},
    {"PB_DefaultStudded", N_("Studded brick"), STUDS(5, 5, 2), true, make_studded},
    {"PB_DefaultMicroBrick", N_("Microbrick"), MICRO, true, make_plain_box},

    // Ramps, wedges and arches
    {"PB_DefaultRamp", N_("Ramp"), STUDS(10, 5, 2), false, make_ramp},
    {"PB_DefaultRampCorner", N_("Ramp corner"), STUDS(10, 10, 2), false, make_ramp_corner},
    {"PB_DefaultRampInnerCorner", N_("Ramp inner corner"), STUDS(10, 10, 2), false, make_ramp_inner_corner},
    {"PB_DefaultRampInverted", N_("Inverted ramp"), STUDS(10, 5, 2), false, make_ramp_inverted},
    {"PB_DefaultRampCornerInverted", N_("Inverted ramp corner"), STUDS(10, 10, 2), false,
     make_ramp_corner_inverted},
    {"PB_DefaultRampInnerCornerInverted", N_("Inverted ramp inner corner"), STUDS(10, 10, 2), false,
     make_ramp_inner_corner_inverted},
    {"PB_DefaultRampCrest", N_("Crest"), STUDS(5, 5, 2), false, make_crest},
    {"PB_DefaultRampCrestEnd", N_("Crest end"), STUDS(5, 5, 2), false, make_crest_end},
    {"PB_DefaultRampCrestCorner", N_("Crest corner"), STUDS(5, 5, 2), false, make_crest_corner},
    {"PB_DefaultWedge", N_("Wedge"), STUDS(5, 5, 2), false, make_wedge},
    {"PB_DefaultSideWedge", N_("Side wedge"), STUDS(5, 5, 2), false, make_side_wedge},
    {"PB_DefaultSideWedgeTile", N_("Side wedge tile"), STUDS(5, 5, 2), false, make_side_wedge_tile},
    {"PB_DefaultArch", N_("Arch"), STUDS(5, 15, 4), false, make_arch},
    {"PB_DefaultArchInverted", N_("Inverted arch"), STUDS(5, 15, 4), false, make_arch_inverted},

    // Micro shapes
    {"PB_DefaultMicroWedge", N_("Micro wedge"), MICRO, false, make_micro_wedge},
    {"PB_DefaultMicroRamp", N_("Micro ramp"), MICRO, false, make_micro_ramp},
    {"PB_DefaultMicroWedgeCorner", N_("Micro corner"), MICRO, false, make_micro_corner},
    {"PB_DefaultMicroWedgeInnerCorner", N_("Micro inner corner"), MICRO, false, make_micro_inner_corner},
    {"PB_DefaultMicroWedgeOuterCorner", N_("Micro outer corner"), MICRO, false, make_micro_outer_corner},
    {"PB_DefaultMicroWedgeTriangleCorner", N_("Micro triangle corner"), MICRO, false,
     make_micro_triangle_corner},
    {"PB_DefaultMicroWedgeHalfInnerCorner", N_("Micro half inner corner"), MICRO, false,
     make_micro_half_inner_corner},
    {"PB_DefaultMicroWedgeHalfInnerCornerInverted", N_("Micro half inner corner, mirrored"), MICRO, false,
     make_micro_half_inner_corner_inverted},
    {"PB_DefaultMicroWedgeHalfOuterCorner", N_("Micro half outer corner"), MICRO, false,
     make_micro_half_outer_corner},
    {"PB_DefaultPole", N_("Pole"), MICRO, false, make_pole},
    {"PB_DefaultMicroRoundHalf", N_("Micro half round"), MICRO, false, make_round_half},
    {"PB_DefaultMicroRoundCorner", N_("Micro round corner"), MICRO, false, make_round_corner},

    // Other resizable shapes
    {"PB_RoundedCap", N_("Rounded cap"), STUDS(5, 5, 2), false, make_rounded_cap},
    {"PB_Spike", N_("Spikes"), STUDS(5, 5, 2), false, make_spikes},
    {"BP_SpikePlate", N_("Spike plate"), STUDS(5, 5, 2), false, make_spike_plate},
    {"BP_LatticeThin", N_("Thin lattice"), {{5, 5, 1}}, {{5, 5, 1}}, false, make_lattice},
    {"PB_PicketFence", N_("Picket fence"), STUDS(5, 5, 12), false, make_picket_fence},
    {"BP_RoundPlate", N_("Round dish"), {{5, 5, 1}}, {{5, 5, 1}}, false, make_round_dish},
    {"BP_SquarePlate", N_("Square dish"), {{5, 5, 1}}, {{5, 5, 1}}, false, make_square_dish},
    {"PB_Baguette", N_("Baguette"), STUDS(10, 5, 2), false, make_baguette},
    {"PB_Frog", N_("Resizable frog"), MICRO, false, make_frog},
    {"PB_Rat", N_("Resizable rat"), MICRO, false, make_rat},
    {"PB_AerodynamicSurface", N_("Wing"), STUDS(5, 5, 2), false, make_wing},
    {"PB_AerodynamicSurfaceVertical", N_("Fin"), STUDS(5, 5, 4), false, make_fin},
    {"BP_ZoneProjector", N_("Zone projector"), STUDS(5, 5, 2), false, make_zone_projector},
    {"PB_SliderJoint", N_("Slider"), RAIL, false, make_slider},
    {"PB_RigidSliderJoint", N_("Rigid slider"), RAIL, false, make_slider},
    {"PB_MotorSliderJoint", N_("Motor slider"), RAIL, false, make_slider},
    {"PB_ServoSliderJoint", N_("Servo slider"), RAIL, false, make_slider},
    {"PB_SpringSliderJoint", N_("Spring damper"), RAIL, false, make_slider},

    // Rounds, cones and octos
    {"B_1x1F_Round", N_("1x1 round plate"), FIXED(5, 5, 2), false, make_small_round},
    {"B_1x1_Round", N_("1x1 round"), FIXED(5, 5, 6), false, make_small_round},
    {"B_2x2F_Round", N_("2x2 round plate"), FIXED(10, 10, 2), false, make_round},
    {"B_2x2_Round", N_("2x2 round"), FIXED(10, 10, 6), false, make_round},
    {"B_4x4_Round", N_("4x4 round"), FIXED(20, 20, 6), false, make_round},
    {"B_1x1_Cone", N_("1x1 cone"), FIXED(5, 5, 6), false, make_small_cone},
    {"B_2x2_Cone", N_("2x2 cone"), FIXED(10, 10, 12), false, make_cone},
    {"B_Inverted_Cone", N_("Inverted cone"), FIXED(5, 5, 8), false, make_inverted_cone},
    {"B_1x1F_Octo", N_("1x1 octo plate"), FIXED(5, 5, 2), false, make_octo},
    {"B_2x2F_Octo", N_("2x2 octo plate"), FIXED(10, 10, 2), false, make_octo},
    {"B_1x_Octo", N_("1x octo"), FIXED(5, 5, 5), false, make_octo},
    {"B_2x_Octo", N_("2x octo"), FIXED(10, 10, 10), false, make_octo},
    {"B_2x_Octo_Cone", N_("2x octo cone"), FIXED(10, 10, 10), false, make_octo_cone},
    {"B_1x_Octo_90Deg", N_("1x octo elbow"), FIXED(5, 5, 5), false, make_octo_elbow},
    {"B_1x_Octo_90Deg_Inv", N_("1x octo elbow, inverted"), FIXED(5, 5, 5), false, make_octo_elbow_inverted},
    {"B_2x_Octo_90Deg", N_("2x octo elbow"), FIXED(10, 10, 10), false, make_octo_elbow},
    {"B_2x_Octo_90Deg_Inv", N_("2x octo elbow, inverted"), FIXED(10, 10, 10), false,
     make_octo_elbow_inverted},
    {"B_1x_Octo_T", N_("1x octo tee"), FIXED(5, 5, 5), false, make_octo_tee},
    {"B_1x_Octo_T_Inv", N_("1x octo tee, inverted"), FIXED(5, 5, 5), false, make_octo_tee_inverted},
    {"B_2x_Octo_T", N_("2x octo tee"), FIXED(10, 10, 10), false, make_octo_tee},
    {"B_2x_Octo_T_Inv", N_("2x octo tee, inverted"), FIXED(10, 10, 10), false, make_octo_tee_inverted},
    {"B_2x2F_Octo_Converter", N_("Octo converter"), FIXED(10, 10, 2), false, make_octo_cone},
    {"B_2x2F_Octo_Converter_Inv", N_("Octo converter, inverted"), FIXED(10, 10, 2), false,
     make_octo_cone_inverted},

    // Special bricks
    {"B_1x1_Brick_Side", N_("1x1 side stud"), FIXED(5, 5, 6), true, make_side_stud_brick},
    {"B_1x1_Brick_Side_Lip", N_("1x1 side stud with lip"), FIXED(5, 5, 6), false, make_side_stud_lip},
    {"B_1x4_Brick_Side", N_("1x4 side studs"), FIXED(20, 5, 6), true, make_side_stud_brick},
    {"B_2x_Cube_Side", N_("2x cube with side studs"), FIXED(10, 10, 10), true, make_studded},
    {"B_2x2_Corner", N_("2x2 corner"), FIXED(10, 10, 6), false, make_corner},
    {"B_1x1f_Tile_Corner", N_("Round corner tile"), FIXED(5, 5, 2), false, make_corner_tile},
    {"B_1x1f_Inverse_Tile_Corner", N_("Inverse corner tile"), FIXED(5, 5, 2), false,
     make_inverse_corner_tile},
    {"B_1x2f_Plate_Center", N_("1x2 centre stud"), FIXED(10, 5, 2), false, make_centre_stud},
    {"B_1x2f_Plate_Center_Inv", N_("1x2 centre socket"), FIXED(10, 5, 2), false, make_centre_socket},
    {"B_2x2f_Plate_Center", N_("2x2 centre stud"), FIXED(10, 10, 2), false, make_centre_stud},
    {"B_2x2f_Plate_Center_Inv", N_("2x2 centre socket"), FIXED(10, 10, 2), false, make_centre_socket},
    {"B_1x2_Overhang", N_("1x2 overhang"), FIXED(6, 10, 5), false, make_overhang},
    {"B_2x2_Overhang", N_("2x2 overhang"), FIXED(6, 10, 10), false, make_overhang},
    {"B_2x1_Slipper", N_("2x1 slipper"), FIXED(10, 5, 6), false, make_slipper},
    {"B_2x2_Slipper", N_("2x2 slipper"), FIXED(10, 10, 6), false, make_slipper},
    {"B_2x4_Door_Frame", N_("Door frame"), FIXED(10, 20, 36), false, make_door_frame},
    {"B_8x8_Lattice_Plate", N_("Lattice plate"), FIXED(40, 40, 2), false, make_lattice_plate},
    {"B_Picket_Fence", N_("1x4 picket fence"), FIXED(20, 5, 12), false, make_picket_fence},
    {"B_Ladder", N_("Ladder"), FIXED(12, 15, 12), false, make_ladder},
    {"B_Handle", N_("Handle"), FIXED(5, 10, 6), false, make_handle},

    // Plants
    {"B_Pine_Tree", N_("Pine tree"), FIXED(20, 20, 38), false, make_pine_tree},
    {"B_Bush", N_("Bush"), FIXED(15, 15, 16), false, make_bush},
    {"B_Leaf_Bush", N_("Leafy bush"), FIXED(26, 26, 20), false, make_leaf_bush},
    {"B_Branch", N_("Branch"), FIXED(20, 11, 2), false, make_branch},
    {"B_Fern", N_("Fern"), FIXED(10, 10, 2), false, make_fern},
    {"B_Flower", N_("Flower"), FIXED(10, 10, 2), false, make_flower},
    {"B_Small_Flower", N_("Small flower"), FIXED(5, 5, 2), false, make_small_flower},
    {"B_Rose", N_("Rose"), FIXED(5, 5, 4), false, make_rose},
    {"B_Tulip", N_("Tulip"), FIXED(5, 5, 6), false, make_tulip},
    {"B_Lotus_1x1", N_("1x1 lotus"), FIXED(5, 5, 3), false, make_lotus},
    {"B_Lotus_2x2", N_("2x2 lotus"), FIXED(10, 10, 5), false, make_lotus},
    {"B_Hedge_1x1", N_("1x1 hedge"), FIXED(5, 5, 6), false, make_hedge},
    {"B_Hedge_1x2", N_("1x2 hedge"), FIXED(5, 10, 6), false, make_hedge},
    {"B_Hedge_1x4", N_("1x4 hedge"), FIXED(5, 20, 6), false, make_hedge},
    {"B_Hedge_1x1_Corner", N_("Hedge corner"), FIXED(5, 5, 6), false, make_hedge_corner},

    // Chess
    {"B_Pawn", N_("Pawn"), FIXED(5, 5, 6), false, make_pawn},
    {"B_Rook", N_("Rook"), FIXED(5, 5, 6), false, make_rook},
    {"B_Knight", N_("Knight"), FIXED(5, 5, 8), false, make_knight},
    {"B_Bishop", N_("Bishop"), FIXED(5, 5, 10), false, make_bishop},
    {"B_Queen", N_("Queen"), FIXED(5, 5, 12), false, make_queen},
    {"B_King", N_("King"), FIXED(5, 5, 12), false, make_king},

    // Food and tableware
    {"B_Sausage", N_("Sausage"), FIXED(10, 5, 2), false, make_sausage},
    {"B_Turkey_Body", N_("Turkey"), FIXED(15, 10, 7), false, make_turkey},
    {"B_Turkey_Leg", N_("Turkey leg"), FIXED(10, 5, 3), false, make_turkey_leg},
    {"B_Swirl_Plate", N_("Swirl"), FIXED(5, 5, 4), false, make_swirl},
    {"B_Chalice", N_("Chalice"), FIXED(5, 5, 10), false, make_chalice},
    {"B_Jar", N_("Jar"), FIXED(9, 9, 12), false, make_jar},
    {"B_Fork", N_("Fork"), FIXED(4, 10, 2), false, make_fork},
    {"B_Spoon", N_("Spoon"), FIXED(4, 10, 2), false, make_spoon},

    // Halloween, creatures and treasure
    {"B_Pumpkin", N_("Pumpkin"), FIXED(10, 10, 7), false, make_pumpkin},
    {"B_Pumpkin_Carved", N_("Carved pumpkin"), FIXED(10, 10, 7), false, make_carved_pumpkin},
    {"B_Cauldron", N_("Cauldron"), FIXED(10, 10, 10), false, make_cauldron},
    {"B_Flame", N_("Flame"), FIXED(5, 5, 10), false, make_flame},
    {"B_Bone", N_("Diagonal bone"), FIXED(10, 10, 2), false, make_diagonal_bone},
    {"B_BoneStraight", N_("Bone"), FIXED(10, 5, 2), false, make_bone},
    {"B_Coffin", N_("Coffin"), FIXED(5, 20, 30), false, make_coffin},
    {"B_Coffin_Lid", N_("Coffin lid"), FIXED(10, 20, 30), false, make_coffin_lid},
    {"B_Gravestone", N_("Gravestone"), FIXED(10, 20, 20), false, make_gravestone},
    {"B_Frog", N_("Frog"), FIXED(10, 10, 7), false, make_frog},
    {"B_Frog_Small", N_("Small frog"), FIXED(5, 5, 4), false, make_frog},
    {"B_Rat", N_("Rat"), FIXED(5, 15, 4), false, make_rat},
    {"B_1x1_Coin", N_("Coin"), FIXED(5, 5, 1), false, make_coin},
    {"B_1x1_Coin_Diagonal", N_("Diagonal coin"), FIXED(5, 5, 1), false, make_diagonal_coin},
    {"B_1x2_MetalIngot", N_("Ingot"), FIXED(10, 5, 2), false, make_ingot},

    // Machines
    {"B_Seat", N_("Seat"), FIXED(10, 10, 11), false, make_seat},
    // These four become entities when they are placed.
    {"Entity_Chassis", N_("Chassis"), STUDS(5, 5, 2), true, make_brick},
    {"Entity_Wheel_SaladSpinner", N_("Wheel"), FIXED(12, 12, 4), false, make_wheel},
    {"Entity_Wheel_Tracked1", N_("Wide wheel"), FIXED(12, 12, 7), false, make_wheel},
    {"Entity_Ball", N_("Ball"), FIXED(15, 15, 15), false, make_ball},
    {"B_Vehicle_Engine", N_("Engine"), FIXED(10, 11, 10), false, make_engine},
    {"B_2x2_Thruster", N_("Thruster"), FIXED(10, 10, 8), false, make_thruster},
    {"B_2x2_Cannon", N_("Cannon"), FIXED(10, 10, 40), false, make_cannon},
    {"B_Gyroscope", N_("Gyroscope"), FIXED(5, 5, 2), false, make_gyroscope},
    {"B_Button", N_("Button"), FIXED(5, 5, 2), false, make_button},
    {"B_Button_Pressed", N_("Pressed button"), FIXED(5, 5, 2), false, make_pressed_button},
    {"B_Button_Square", N_("Square button"), FIXED(5, 5, 2), false, make_square_button},
    {"B_Button_Square_Pressed", N_("Pressed square button"), FIXED(5, 5, 2), false,
     make_pressed_square_button},
    {"B_Switch_Test", N_("Switch"), FIXED(5, 5, 3), false, make_switch},
    {"B_Switch_Flipped", N_("Flipped switch"), FIXED(5, 5, 3), false, make_flipped_switch},
    {"B_1x1F_Speaker", N_("1x1 speaker"), FIXED(5, 5, 2), false, make_speaker},
    {"B_2x2F_Speaker", N_("2x2 speaker"), FIXED(10, 10, 2), false, make_speaker},
    {"B_1x1_SoundEmitter", N_("Sound emitter"), FIXED(5, 5, 2), false, make_speaker},
    {"B_2x2F_Target", N_("Target"), FIXED(10, 10, 2), false, make_target},

    // Joints
    {"B_Joint_Bearing", N_("Bearing"), FIXED(5, 5, 1), false, make_bearing},
    {"B_Joint_RigidBearing", N_("Rigid bearing"), FIXED(5, 5, 1), false, make_bearing},
    {"B_Joint_Motor", N_("Motor"), FIXED(5, 5, 1), false, make_motor},
    {"B_Joint_Servo", N_("Servo"), FIXED(5, 5, 1), false, make_servo},
    {"B_Joint_Spring", N_("Spring bearing"), FIXED(5, 5, 1), false, make_bearing},
    {"B_Joint_Wheel", N_("Wheel joint"), FIXED(5, 5, 1), false, make_wheel_joint},
    {"B_Joint_Wheel_Suspension", N_("Sprung wheel joint"), FIXED(5, 5, 1), false, make_wheel_joint},
    {"B_Joint_Coupler", N_("Coupler"), FIXED(5, 5, 1), false, make_coupler},
    {"B_Joint_Fixed", N_("Fixed joint"), FIXED(5, 5, 1), false, make_coupler},
    {"B_Joint_Socket", N_("Socket"), FIXED(5, 5, 2), false, make_socket},
    {"B_Joint_Bearing_Micro", N_("Micro bearing"), FIXED(1, 1, 1), false, make_bearing},
    {"B_Joint_RigidBearing_Micro", N_("Micro rigid bearing"), FIXED(1, 1, 1), false, make_bearing},
    {"B_Joint_Motor_Micro", N_("Micro motor"), FIXED(1, 1, 1), false, make_motor},
    {"B_Joint_Servo_Micro", N_("Micro servo"), FIXED(1, 1, 1), false, make_servo},
    {"B_Joint_Spring_Micro", N_("Micro spring bearing"), FIXED(1, 1, 1), false, make_bearing},
    {"B_Joint_Wheel_Micro", N_("Micro wheel joint"), FIXED(1, 1, 1), false, make_wheel_joint},
    {"B_Joint_Wheel_Micro_Suspension", N_("Micro sprung wheel joint"), FIXED(1, 1, 1), false,
     make_wheel_joint},
    {"B_Joint_Socket_Micro", N_("Micro socket"), FIXED(1, 1, 1), false, make_socket},

    // Gears. world/gears.h finds their teeth from their sizes.
    {"PB_Gear_Axle", N_("Axle"), AXLE, false, make_axle},
    {"B_Gear_Spur_8", N_("Gear, 8 teeth"), FIXED(6, 6, 2), false, make_spur_gear},
    {"B_Gear_Spur_16", N_("Gear, 16 teeth"), FIXED(11, 11, 2), false, make_spur_gear},
    {"B_Gear_Spur_24", N_("Gear, 24 teeth"), FIXED(16, 16, 2), false, make_spur_gear},
    {"B_Gear_Spur_32", N_("Gear, 32 teeth"), FIXED(21, 21, 2), false, make_spur_gear},
    {"B_Gear_Spur_40", N_("Gear, 40 teeth"), FIXED(26, 26, 2), false, make_spur_gear},
    {"B_Gear_Bevel_16", N_("Bevel gear, 16 teeth"), FIXED(12, 12, 2), false, make_bevel_gear},
    {"B_Gear_Bevel_24", N_("Bevel gear, 24 teeth"), FIXED(17, 17, 2), false, make_bevel_gear},
    {"B_Gear_Bevel_32", N_("Bevel gear, 32 teeth"), FIXED(22, 22, 2), false, make_bevel_gear},
    {"B_Gear_Crown_24", N_("Crown gear, 24 teeth"), FIXED(17, 17, 2), false, make_crown_gear},
    {"B_Gear_Crown_40", N_("Crown gear, 40 teeth"), FIXED(27, 27, 2), false, make_crown_gear},
    {"B_Gear_Ring_40", N_("Ring gear, 40 teeth"), FIXED(30, 30, 2), false, make_ring_gear},
    {"B_Gear_Ring_48", N_("Ring gear, 48 teeth"), FIXED(35, 35, 2), false, make_ring_gear},
    {"B_Gear_Ring_64", N_("Ring gear, 64 teeth"), FIXED(45, 45, 2), false, make_ring_gear},
    {"PB_Gear_Rack", N_("Rack"), RACK, false, make_rack},
    {"B_Gear_Worm", N_("Worm"), FIXED(6, 6, 6), false, make_worm},
    {"B_Gear_Worm_Long", N_("Long worm"), FIXED(6, 6, 10), false, make_worm},
    {"B_Gear_Pulley_5", N_("Small pulley"), FIXED(6, 6, 2), false, make_pulley},
    {"B_Gear_Pulley_10", N_("Pulley"), FIXED(11, 11, 2), false, make_pulley},
    {"B_Gear_Pulley_20", N_("Large pulley"), FIXED(21, 21, 2), false, make_pulley},
    {"B_Gear_CVJoint", N_("CV joint"), FIXED(4, 4, 4), false, make_cv_joint},
    {"B_Gear_Differential", N_("Differential"), FIXED(5, 5, 5), false, make_differential},
    {"B_Joint_Clutch", N_("Clutch"), FIXED(5, 5, 1), false, make_clutch},
    {"B_Joint_Drive", N_("Engine drive"), FIXED(5, 5, 1), false, make_motor},
    {"B_Gear_SteeringWheel", N_("Steering wheel"), FIXED(10, 10, 2), false, make_steering_wheel},

    // Pads
    {"B_SpawnPoint", N_("Spawn point"), FIXED(20, 20, 2), false, make_spawn_pad},
    {"B_Bot_Spawn_Point", N_("Bot spawn point"), FIXED(20, 20, 2), false, make_bot_pad},
    {"B_Spawn_Point_Prefab", N_("Prefab spawn point"), FIXED(40, 40, 2), false, make_prefab_pad},
    {"B_CheckPoint", N_("Checkpoint"), FIXED(20, 20, 2), false, make_checkpoint_pad},
    {"B_GoalPoint", N_("Goal"), FIXED(20, 20, 2), false, make_goal_pad},
    {"B_DestinationPoint", N_("Destination"), FIXED(20, 20, 2), false, make_destination_pad},

    // Wiring. A gate with no row of its own uses the one that gate_family() names.
    {"B_1x1_Reroute_Node", N_("Reroute node"), FIXED(1, 1, 1), false, make_reroute_node},
    {"B_1x1_Microchip", N_("Microchip"), FIXED(5, 5, 2), false, make_microchip},
    {"B_1x1_Gate_Expr_LogicalAND", N_("AND gate"), FIXED(5, 5, 2), false, make_and_gate},
    {"B_1x1_Gate_Expr_LogicalNAND", N_("NAND gate"), FIXED(5, 5, 2), false, make_nand_gate},
    {"B_1x1_Gate_Expr_LogicalOR", N_("OR gate"), FIXED(5, 5, 2), false, make_or_gate},
    {"B_1x1_Gate_Expr_LogicalNOR", N_("NOR gate"), FIXED(5, 5, 2), false, make_nor_gate},
    {"B_1x1_Gate_Expr_LogicalXOR", N_("XOR gate"), FIXED(5, 5, 2), false, make_xor_gate},
    {"B_1x1_Gate_Expr_LogicalNOT", N_("NOT gate"), FIXED(5, 5, 2), false, make_not_gate},
    {"B_1x1_Gate_Expr_MathAdd", N_("Add gate"), FIXED(5, 5, 2), false, make_add_gate},
    {"B_1x1_Gate_Expr_MathSubtract", N_("Subtract gate"), FIXED(5, 5, 2), false, make_subtract_gate},
    {"B_1x1_Gate_Expr_MathMultiply", N_("Multiply gate"), FIXED(5, 5, 2), false, make_multiply_gate},
    {"B_1x1_Gate_Expr_MathDivide", N_("Divide gate"), FIXED(5, 5, 2), false, make_divide_gate},
    {"B_1x1_Gate_Expr_MathSqrt", N_("Square root gate"), FIXED(5, 5, 2), false, make_maths_gate},
    {"B_1x1_Gate_Expr_CompareEqual", N_("Equal gate"), FIXED(5, 5, 2), false, make_equal_gate},
    {"B_1x1_Gate_Expr_CompareNotEqual", N_("Not equal gate"), FIXED(5, 5, 2), false, make_unequal_gate},
    {"B_1x1_Gate_Expr_CompareGreater", N_("Greater gate"), FIXED(5, 5, 2), false, make_greater_gate},
    {"B_1x1_Gate_Expr_CompareLess", N_("Less gate"), FIXED(5, 5, 2), false, make_less_gate},
    {"B_1x1_Gate_Expr_MakeVector", N_("Vector gate"), FIXED(5, 5, 2), false, make_vector_gate},
    {"B_1x1_Gate_Expr_String_Concatenate", N_("Join text gate"), FIXED(5, 5, 2), false, make_text_gate},
    {"B_1x1_Gate_Variable", N_("Variable"), FIXED(5, 5, 2), false, make_variable_gate},
    {"B_1x1_Gate_Timer", N_("Timer"), FIXED(5, 5, 2), false, make_time_gate},
    {"B_1x1_Gate_Exec_Branch", N_("Branch gate"), FIXED(5, 5, 2), false, make_exec_gate},
    {"B_1x1_Gate_Event_ChatCommand", N_("Chat command event"), FIXED(5, 5, 2), false, make_event_gate},
    {"B_1x1_Gate_Exec_Entity_Teleport", N_("Teleport gate"), FIXED(5, 5, 2), false, make_entity_gate},
    {"B_1x1_Gate_Expr_Select", N_("Select gate"), FIXED(5, 5, 2), false, make_plain_gate},
};

// Each runs from its first shape to the next one's.
static const struct {
    const char *title, *first_asset;
} categories[SHAPE_CATEGORY_COUNT] = {
    {N_("Bricks"), "PB_DefaultBrick"},
    {N_("Ramps and arches"), "PB_DefaultRamp"},
    {N_("Micro shapes"), "PB_DefaultMicroWedge"},
    {N_("Resizable parts"), "PB_RoundedCap"},
    {N_("Rounds"), "B_1x1F_Round"},
    {N_("Special bricks"), "B_1x1_Brick_Side"},
    {N_("Plants"), "B_Pine_Tree"},
    {N_("Ornaments"), "B_Pawn"},
    {N_("Machines"), "B_Seat"},
    {N_("Joints"), "B_Joint_Bearing"},
    {N_("Gears"), "PB_Gear_Axle"},
    {N_("Game pads"), "B_SpawnPoint"},
    {N_("Wiring"), "B_1x1_Reroute_Node"},
};

const char *shape_category_title(int category)
{
    return _(categories[category].title);
}

int shape_category(const Shape *shape)
{
    int category = 0;
    for (const Shape *each = shapes; each <= shape && category + 1 < SHAPE_CATEGORY_COUNT; each++)
        category += strcmp(each->asset, categories[category + 1].first_asset) == 0;
    return category;
}

size_t shape_count(void)
{
    return COUNT_OF(shapes);
}

const Shape *shape_at(size_t index)
{
    return &shapes[index];
}
