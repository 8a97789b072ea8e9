#include "game/garage.h"

#include "base/words.h"
#include "game/garage/kit.h"

static void on_both_sides(Shop *shop, const char *asset, Box right, Orientation orientation)
{
    shop_fill(shop, asset, right, orientation);
    shop_fill(shop, asset, kit_mirrored(right), orientation);
}

static void axle(Shop *shop, Int3 right, const char *type, double scale)
{
    shop_wheel(shop, right, SIDE_Y_POS, type, scale);
    shop_wheel(shop, int3(right.x, -right.y, right.z), SIDE_Y_NEG, type, scale);
}

static void build_car(Shop *shop)
{
    shop_begin_grid(shop, int3(0, 0, 14));
    kit_paint(shop, DARK);
    shop_block(shop, SPAN(-60, -20, 8, 60, 20, 16));
    shop_block(shop, SPAN(60, -34, 8, 64, 34, 14));
    shop_block(shop, SPAN(-64, -34, 8, -60, 34, 14));
    kit_seat(shop, -10, 16, 55);
    kit_blocks(shop, SPAN(-58, 12, 16, -54, 16, 40));
    kit_paint(shop, RED);
    shop_block(shop, SPAN(14, -20, 16, 30, 20, 30));
    kit_slope(shop, SPAN(30, -20, 22, 60, 20, 30), SIDE_X_POS);
    shop_block(shop, SPAN(30, -20, 16, 58, 20, 22));
    kit_blocks(shop, SPAN(-50, 14, 16, 14, 20, 30));
    kit_blocks(shop, SPAN(-22, 20, 10, 20, 34, 18));
    kit_blocks(shop, SPAN(-54, 20, 30, -26, 36, 32));
    kit_blocks(shop, SPAN(26, 20, 30, 54, 36, 32));
    shop_block(shop, SPAN(-64, -30, 40, -50, 30, 42));
    shop_block(shop, SPAN(58, -10, 16, 60, 10, 22));
    kit_paint(shop, LAMP);
    kit_blocks(shop, SPAN(58, 10, 16, 60, 20, 22));
    kit_paint(shop, GLASS);
    kit_slope(shop, SPAN(14, -18, 30, 26, 18, 40), SIDE_X_POS);
    kit_paint(shop, STEEL);
    shop_set(shop, kit_engine(shop, -36, 16), "CustomMassVerticalOffset", -1);
    axle(shop, int3(40, 21, 13), WHEEL_ENTITY, 1);
    axle(shop, int3(-40, 21, 13), WHEEL_ENTITY, 1);
}

// Its axis is +Y, or +X if it faces ahead, and `centre` is in the middle of its width.
static void spinner(Shop *shop, SpinnerProfile profile, Int3 centre, Int3 radius_thickness_width,
                    int32_t sweep, bool faces_ahead)
{
    Placed placed = {form_preset(FORM_SPINNER),
                     orientation_pointing(faces_ahead ? SIDE_X_POS : SIDE_Y_POS, SIDE_Z_POS)};
    Form *form = &placed.form;
    form->style = (int32_t)profile;
    form->radius = radius_thickness_width.x;
    form->thickness = radius_thickness_width.y;
    form->width = radius_thickness_width.z;
    form->angle = sweep;
    form->start = -sweep / 2;
    form->origin =
        int3_sub(orient_int3(orientation_inverse(placed.turn), centre), int3(0, 0, form->width / 2));
    shop_form(shop, &placed);
}

static void build_roadster(Shop *shop)
{
    shop_begin_grid(shop, int3(0, 0, 14));
    kit_paint(shop, DARK);
    shop_block(shop, SPAN(-60, -20, 8, 60, 20, 16));
    kit_blocks(shop, SPAN(-22, 20, 14, 22, 36, 16));
    kit_seat(shop, -16, 16, 55);
    spinner(shop, PROFILE_ROUND, int3(-63, 0, 26), int3(4, 7, 6), 360, true);
    kit_paint(shop, 0x1f6a48);
    kit_blocks(shop, SPAN(-60, 14, 16, 10, 20, 28));
    shop_block(shop, SPAN(-60, -14, 16, -36, 14, 30));
    kit_blocks(shop, SPAN(10, 12, 16, 58, 16, 26));
    spinner(shop, PROFILE_FLAT, int3(34, 0, 26), int3(12, 4, 48), 180, true);
    for (int32_t i = 0; i < 4; i++)
        spinner(shop, PROFILE_DOMED, int3(i & 1 ? 40 : -40, i & 2 ? 28 : -28, 13), int3(18, 4, 18), 166,
                false);
    kit_paint(shop, STEEL);
    spinner(shop, PROFILE_BEVELLED, int3(59, 0, 26), int3(0, 17, 3), 180, true);
    shop_block(shop, SPAN(58, -16, 16, 60, 16, 26));
    spinner(shop, PROFILE_ROUND, int3(8, 0, 34), int3(17, 2, 2), 200, true);
    shop_set(shop, kit_engine(shop, 30, 16), "CustomMassVerticalOffset", -1);
    axle(shop, int3(40, 21, 13), WHEEL_ENTITY, 1);
    axle(shop, int3(-40, 21, 13), WHEEL_ENTITY, 1);
    kit_paint(shop, GLASS);
    spinner(shop, PROFILE_FLAT, int3(8, 0, 34), int3(0, 17, 1), 200, true);
    kit_paint(shop, LAMP);
    for (int32_t side = -1; side <= 1; side += 2)
        spinner(shop, PROFILE_BEVELLED, int3(57, 21 * side, 33), int3(0, 4, 4), 360, true);
}

static void build_tracked(Shop *shop)
{
    shop_begin_grid(shop, int3(0, 0, 20));
    kit_paint(shop, DARK);
    shop_block(shop, SPAN(-60, -30, 12, 60, 30, 24));
    kit_seat(shop, -30, 32, 75);
    shop_fill(shop, "PB_DefaultPole", SPAN(36, 12, 52, 42, 18, 76), ORIENTATION_UPRIGHT);
    kit_blocks(shop, SPAN(60, 14, 14, 78, 20, 20));
    kit_blocks(shop, SPAN(-48, 20, 32, -44, 24, 88));
    kit_blocks(shop, SPAN(-8, 20, 32, -4, 24, 88));
    kit_paint(shop, YELLOW);
    shop_block(shop, SPAN(-60, -30, 24, 60, 30, 32));
    shop_block(shop, SPAN(30, -20, 32, 60, 20, 52));
    kit_blocks(shop, SPAN(-70, 30, 42, 70, 50, 46));
    kit_blocks(shop, SPAN(-60, 26, 32, 60, 30, 46));
    shop_block(shop, SPAN(-52, -30, 88, -2, 30, 92));
    kit_paint(shop, STEEL);
    shop_block(shop, SPAN(78, -52, 8, 82, 52, 40));
    kit_slope(shop, SPAN(82, -52, 8, 92, 52, 20), SIDE_X_POS);
    const BrickId motor = kit_engine(shop, 16, 32);
    shop_set(shop, motor, "bTankSteering", 1);
    shop_set(shop, motor, "DriveSpeed", 160);
    shop_set(shop, motor, "DriveInterpSpeed", 2);
    for (int32_t x = -54; x <= 54; x += 36)
        axle(shop, int3(x, 31, 18), TRACK_WHEEL_ENTITY, 1.4);
}

static void build_plane(Shop *shop)
{
    shop_begin_grid(shop, int3(0, 0, 26));
    kit_paint(shop, DARK);
    shop_block(shop, SPAN(24, -24, 8, 36, 24, 20));
    shop_block(shop, SPAN(-56, -12, 8, -44, 12, 20));
    kit_seat(shop, 4, 28, 110);
    kit_paint(shop, WHITE);
    shop_block(shop, SPAN(-70, -10, 20, 70, 10, 28));
    shop_block(shop, SPAN(24, -10, 28, 40, 10, 40));
    kit_slope(shop, SPAN(40, -10, 28, 70, 10, 40), SIDE_X_POS);
    kit_slope(shop, SPAN(-50, -10, 28, -30, 10, 44), SIDE_X_NEG);
    kit_paint(shop, GLASS);
    kit_slope(shop, SPAN(24, -10, 40, 36, 10, 50), SIDE_X_POS);
    kit_paint(shop, BLUE);
    on_both_sides(shop, "PB_AerodynamicSurface", SPAN(-26, 10, 24, 14, 110, 28), ORIENTATION_UPRIGHT);
    on_both_sides(shop, "PB_AerodynamicSurface", SPAN(-84, 10, 32, -64, 50, 36), ORIENTATION_UPRIGHT);
    shop_fill(shop, "PB_AerodynamicSurfaceVertical", SPAN(-84, -5, 44, -54, 5, 76), ORIENTATION_UPRIGHT);
    shop_block(shop, SPAN(-70, -10, 28, -54, 10, 44));
    kit_paint(shop, STEEL);
    kit_engine(shop, -18, 28);
    shop_put(shop, "B_2x2_Thruster", int3(-78, 0, 34), orientation_pointing(SIDE_X_NEG, SIDE_Z_POS));
    axle(shop, int3(30, 25, 13), WHEEL_ENTITY, 1);
    axle(shop, int3(-50, 13, 13), WHEEL_ENTITY, 1);
}

static void build_boat(Shop *shop)
{
    shop_begin_grid(shop, int3(0, 0, 10));
    kit_paint(shop, BLUE);
    shop_block(shop, SPAN(-70, -40, 0, 50, 40, 16));
    shop_fill(shop, "PB_DefaultMicroRamp", SPAN(50, -40, 0, 90, 40, 16),
              orientation_pointing(SIDE_Z_NEG, SIDE_X_POS));
    kit_paint(shop, WOOD);
    shop_block(shop, SPAN(-70, -30, 16, 40, 30, 20));
    kit_paint(shop, WHITE);
    kit_blocks(shop, SPAN(-70, 30, 16, 40, 40, 28));
    shop_block(shop, SPAN(40, -40, 16, 50, 40, 28));
    kit_slope(shop, SPAN(50, -40, 16, 90, 40, 28), SIDE_X_POS);
    kit_paint(shop, GLASS);
    kit_slope(shop, SPAN(40, -30, 28, 50, 30, 42), SIDE_X_POS);
    kit_paint(shop, RED);
    kit_seat(shop, 10, 20, 0);
    kit_paint(shop, DARK);
    const BrickId motor = kit_engine(shop, -56, 20);
    shop_set(shop, motor, "CustomMassVerticalOffset", -1);
    shop_set(shop, motor, "WaterDriveForce", 400);
}

// The joint runs at `speed` while that key is held. The gate between them stands at `place`.
static void control(Shop *shop, BrickId keys, const char *key, BrickId joint, double speed, Int3 place)
{
    const BrickId gate = shop_put(shop, "B_1x1_Gate_Expr_MathMultiply", place, ORIENTATION_UPRIGHT);
    shop_set(shop, gate, "InputB.0", speed);
    shop_set(shop, joint, "Speed", 0);
    shop_set(shop, joint, "Power", 40);
    shop_wire(shop, keys, key, gate, "InputA");
    shop_wire(shop, gate, "Output", joint, "Speed");
}

static void build_hook(Shop *shop, BrickId bearing)
{
    shop_set(shop, bearing, "Damping", 3);
    shop_begin_held(shop, bearing);
    kit_paint(shop, DARK);
    shop_block(shop, SPAN(196, -2, 30, 200, 2, 130));
    shop_block(shop, SPAN(196, -18, 26, 200, 18, 30));
    kit_blocks(shop, SPAN(196, 18, 6, 200, 20, 30));
    kit_paint(shop, WOOD);
    shop_block(shop, SPAN(178, -20, 2, 218, 20, 6));
}

static void build_crane(Shop *shop)
{
    shop_begin_grid(shop, int3(0, 0, 6));
    kit_paint(shop, DARK);
    shop_block(shop, SPAN(-70, -70, 0, 70, 70, 8));
    shop_block(shop, SPAN(-20, -20, 8, 20, 20, 16));
    const BrickId ballast = shop_put(shop, "B_1x1_Gate_WeightBrick", int3(-60, -60, 10), ORIENTATION_UPRIGHT),
                  slew = shop_put(shop, "B_Joint_Motor", int3(0, 0, 17), ORIENTATION_UPRIGHT);
    shop_set(shop, ballast, "Mass", 3000);
    for (int axis = 0; axis < 2; axis++) {
        shop_set(shop, ballast, axis ? "MassOffset.Y" : "MassOffset.X", 60);
        shop_set(shop, ballast, axis ? "MassSize.Y" : "MassSize.X", 140);
    }

    shop_begin_held(shop, slew);
    kit_paint(shop, YELLOW);
    shop_block(shop, SPAN(-50, -40, 18, 50, 30, 26));
    shop_block(shop, SPAN(-10, -30, 26, 10, -10, 138));
    const BrickId luff =
        shop_put(shop, "B_Joint_Motor", int3(0, -9, 128), orientation_pointing(SIDE_Y_POS, SIDE_X_POS));
    shop_set(shop, luff, "bLimitAngle", 1);
    shop_set(shop, luff, "LimitAngle", 55);
    kit_paint(shop, DARK);
    shop_block(shop, SPAN(-50, -40, 26, -30, 30, 50));
    const BrickId chair = kit_seat(shop, 34, 26, -90),
                  keys = shop_put(shop, "B_1x1_Gate_SeatControlSplitter", int3(-45, -25, 52),
                                  ORIENTATION_UPRIGHT);
    shop_wire(shop, chair, "SittingCharacter", keys, "Character");
    const GridId cab = shop->grid;

    shop_begin_held(shop, luff);
    kit_paint(shop, YELLOW);
    shop_block(shop, SPAN(-40, -8, 124, 170, 8, 132));
    const BrickId reach =
        shop_fill(shop, "PB_MotorSliderJoint", SPAN(60, -5, 132, 160, 5, 134), ORIENTATION_UPRIGHT);

    shop_begin_held(shop, reach);
    kit_paint(shop, WHITE);
    shop_block(shop, SPAN(50, -8, 134, 204, 8, 140));
    shop_block(shop, SPAN(192, -8, 120, 204, -4, 134));
    build_hook(shop, shop_put(shop, "B_Joint_Bearing", int3(198, -3, 126),
                              orientation_pointing(SIDE_Y_POS, SIDE_X_POS)));

    shop->grid = cab;
    kit_paint(shop, STEEL);
    control(shop, keys, "InputRight", slew, -5, int3(-45, -5, 52));
    control(shop, keys, "InputUp", luff, 3, int3(-45, 5, 52));
    control(shop, keys, "InputForward", reach, -4, int3(-45, 15, 52));
}

static const struct {
    const char *title;
    void (*build)(Shop *shop);
} machines[MACHINE_COUNT] = {
    [MACHINE_CAR] = {N_("Car"), build_car},
    [MACHINE_TRACKED] = {N_("Bulldozer"), build_tracked},
    [MACHINE_PLANE] = {N_("Plane"), build_plane},
    [MACHINE_BOAT] = {N_("Boat"), build_boat},
    [MACHINE_CRANE] = {N_("Crane"), build_crane},
    [MACHINE_BUGGY] = {N_("4WD buggy"), build_buggy},
    [MACHINE_GEARBOX] = {N_("Gearbox"), build_gearbox},
    [MACHINE_WINCH] = {N_("Worm winch"), build_winch},
    [MACHINE_CLOCK] = {N_("Clock"), build_clock},
    [MACHINE_ROADSTER] = {N_("Roadster"), build_roadster},
};

const char *garage_title(StockMachine machine)
{
    return machines[machine].title;
}

World *garage_build(StockMachine machine)
{
    Shop shop = shop_open(world_create());
    machines[machine].build(&shop);
    return shop.world;
}
