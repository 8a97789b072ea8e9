// The built-in machines that have gears.
#include "game/garage/kit.h"

#include "base/text.h"

#include <stdio.h>

enum { BRASS = 0xd9a441, GREEN = 0x3f9b4f };

#define BEARING "B_Joint_Bearing"

static void spur(Shop *shop, int teeth, uint32_t color, Int3 centre, Side side)
{
    char asset[32];
    snprintf(asset, sizeof asset, "B_Gear_Spur_%d", teeth);
    kit_paint(shop, color);
    shop_part(shop, asset, centre, side);
}

// A joint on that grid, with an axle on it.
static BrickId shaft(Shop *shop, GridId grid, const char *joint, Int3 centre, Side side, int32_t length)
{
    shop->grid = grid;
    kit_paint(shop, STEEL);
    const BrickId id = shop_shaft(shop, joint, centre, side);
    if (length)
        shop_axle(shop, int3_add(centre, side_direction(side)), side, length);
    return id;
}

// On that side of a differential: a shaft that ends in a CV joint.
static void half_shaft(Shop *shop, GridId chassis, Int3 differential, Side side, int32_t length)
{
    const Int3 way = side_direction(side);
    shaft(shop, chassis, BEARING, int3_add(differential, int3_scale(way, 6)), side, length);
    shop_part(shop, "B_Gear_CVJoint", int3_add(differential, int3_scale(way, 11 + length)), side);
}

static void driven_wheel(Shop *shop, int32_t x, int32_t way)
{
    kit_paint(shop, WHITE);
    const BrickId joint =
        shop_wheel(shop, int3(x, 33 * way, 16), way > 0 ? SIDE_Y_POS : SIDE_Y_NEG, WHEEL_ENTITY, 1.25);
    shop_set(shop, joint, "bSteerEnabled", 0);
}

static void driven_axle(Shop *shop, GridId chassis, int32_t x)
{
    shop->grid = chassis;
    kit_paint(shop, BLUE);
    shop_put(shop, "B_Gear_Differential", int3(x, 0, 16), ORIENTATION_UPRIGHT);
    half_shaft(shop, chassis, int3(x, 0, 16), x > 0 ? SIDE_X_NEG : SIDE_X_POS, 0);
    half_shaft(shop, chassis, int3(0, 0, 16), x > 0 ? SIDE_X_POS : SIDE_X_NEG, 18);
    half_shaft(shop, chassis, int3(x, 0, 16), SIDE_Y_POS, 0);
    half_shaft(shop, chassis, int3(x, 0, 16), SIDE_Y_NEG, 0);
}

// The steering wheel's pinion moves a rack, which turns a gear on each kingpin. Its slider stops it
// before it can run off either.
static void rack_steering(Shop *shop, GridId chassis)
{
    for (int32_t way = -1; way <= 1; way += 2) {
        shaft(shop, chassis, BEARING, int3(60, 24 * way, 9), SIDE_Z_POS, 0);
        shop_block(shop, SPAN(56, 26 * way - 6, 10, 64, 26 * way + 6, 22));
        shop_axle(shop, int3(60, 24 * way, 22), SIDE_Z_POS, 16);
        spur(shop, 16, BRASS, int3(60, 24 * way, 36), SIDE_Z_POS);
        driven_wheel(shop, 60, way);
    }
    shop->grid = chassis;
    kit_paint(shop, STEEL);
    shop_begin_held(shop, shop_fill(shop, "PB_SliderJoint", SPAN(43, -11, 31, 45, 11, 41),
                                    orientation_pointing(SIDE_X_POS, SIDE_Y_POS)));
    shop_fill(shop, "PB_Gear_Rack", SPAN(45, -33, 34, 51, 31, 38),
              orientation_pointing(SIDE_X_POS, SIDE_Y_POS));
    shop_fill(shop, "PB_Gear_Rack", SPAN(46, -13, 38, 50, 11, 44), kit_facing(SIDE_Y_POS));
    shaft(shop, chassis, BEARING, int3(55, 0, 48), SIDE_X_NEG, 24);
    spur(shop, 8, BRASS, int3(48, 0, 48), SIDE_X_NEG);
    kit_paint(shop, DARK);
    shop_set(shop, shop_part(shop, "B_Gear_SteeringWheel", int3(30, 0, 48), SIDE_X_NEG), "LockAngle", 64);
}

void build_buggy(Shop *shop)
{
    const GridId chassis = shop_begin_grid(shop, int3(0, 0, 10));
    kit_paint(shop, DARK);
    shop_block(shop, SPAN(-70, -16, 4, 74, 16, 8));
    shop_block(shop, SPAN(74, -24, 4, 78, 24, 14));
    shop_block(shop, SPAN(56, -4, 21, 60, 4, 53));
    kit_blocks(shop, SPAN(54, 16, 4, 66, 30, 8));
    kit_blocks(shop, SPAN(-66, 16, 4, -54, 32, 8));
    kit_blocks(shop, SPAN(-66, 28, 8, -54, 32, 22));
    kit_paint(shop, GREEN);
    kit_blocks(shop, SPAN(-40, 16, 4, 30, 24, 12));
    kit_blocks(shop, SPAN(37, 8, 8, 43, 16, 30));
    shop_block(shop, SPAN(37, -16, 30, 43, 16, 42));
    kit_blocks(shop, SPAN(-18, 12, 8, -12, 16, 28));
    kit_blocks(shop, SPAN(-18, 12, 30, -14, 16, 74));
    shop_block(shop, SPAN(-18, -16, 74, -14, 16, 78));
    shop_block(shop, SPAN(-44, -16, 28, 20, 16, 30));
    kit_paint(shop, LAMP);
    kit_blocks(shop, SPAN(74, 14, 14, 78, 22, 20));
    kit_paint(shop, DARK);
    kit_seat(shop, 4, 30, -60);
    kit_paint(shop, RED);
    const BrickId engine = kit_engine(shop, -32, 30);
    shop_set(shop, engine, "CustomMass", 220);
    shop_set(shop, engine, "CustomMassVerticalOffset", -0.4);
    kit_paint(shop, BLUE);
    shop_put(shop, "B_Gear_Differential", int3(0, 0, 16), orientation_pointing(SIDE_Y_NEG, SIDE_Z_POS));
    driven_wheel(shop, -60, 1);
    driven_wheel(shop, -60, -1);
    shaft(shop, chassis, "B_Joint_Drive", int3(0, 0, 22), SIDE_Z_POS, 0);
    spur(shop, 16, BRASS, int3(0, 0, 25), SIDE_Z_POS);
    driven_axle(shop, chassis, 60);
    driven_axle(shop, chassis, -60);
    rack_steering(shop, chassis);
}

// A gate on the base plate, with an output on its first input, and a number on its second.
static BrickId sum_gate(Shop *shop, const char *kind, Int3 place, BrickId source, const char *output,
                        double number)
{
    char *asset = text_format("B_1x1_Gate_Expr_%s", kind);
    const BrickId gate = shop_put(shop, asset, place, ORIENTATION_UPRIGHT);
    free(asset);
    shop_set(shop, gate, "InputB.0", number);
    shop_wire(shop, source, output, gate, "InputA");
    return gate;
}

// All three pairs are always in mesh, and a clutch ties one to the output. Each switch that is on
// changes up by one.
void build_gearbox(Shop *shop)
{
    static const uint32_t colors[] = {RED, YELLOW, BLUE};
    kit_paint(shop, DARK);
    shop_block(shop, SPAN(-50, -40, 0, 50, 50, 4));
    shop_block(shop, SPAN(-30, -34, 4, 30, -30, 44));
    kit_paint(shop, RED);
    const BrickId first = shop_put(shop, "B_Switch_Test", int3(-45, 45, 7), ORIENTATION_UPRIGHT),
                  second = shop_put(shop, "B_Switch_Test", int3(-25, 45, 7), ORIENTATION_UPRIGHT);
    kit_paint(shop, STEEL);
    const BrickId gear = sum_gate(shop, "MathAdd", int3(-45, 25, 6), first, "bEnabled", 0);
    shop_wire(shop, second, "bEnabled", gear, "InputB");
    shop_set(shop, shaft(shop, GRID_MAIN, "B_Joint_Motor", int3(-15, -29, 36), SIDE_Y_POS, 52), "Power", 100);
    for (int i = 0; i < 3; i++)
        spur(shop, 8 + 8 * i, colors[i], int3(-15, 18 * i - 18, 36), SIDE_Y_POS);
    shaft(shop, GRID_MAIN, BEARING, int3(15, -29, 36), SIDE_Y_POS, 64);
    const GridId output = shop->grid;
    kit_paint(shop, WHITE);
    shop_part(shop, "B_Gear_Pulley_10", int3(15, 34, 36), SIDE_Y_POS);
    for (int i = 0; i < 3; i++) {
        const BrickId clutch =
            shaft(shop, output, "B_Joint_Clutch", int3(15, 18 * i - 21, 36), SIDE_Y_POS, 0);
        spur(shop, 40 - 8 * i, colors[i], int3(15, 18 * i - 18, 36), SIDE_Y_POS);
        shop_set(shop, clutch, "Engagement", i == 0);
        shop->grid = GRID_MAIN;
        shop_wire(shop, sum_gate(shop, "CompareEqual", int3(-45, 18 * i - 25, 6), gear, "Output", i),
                  "bOutput", clutch, "Engagement");
    }
}

// One switch lifts and the other lowers. With both off the motor is too, and the worm alone holds the load.
void build_winch(Shop *shop)
{
    kit_paint(shop, DARK);
    shop_block(shop, SPAN(-50, -40, 0, 60, 40, 4));
    kit_paint(shop, YELLOW);
    shop_block(shop, SPAN(-10, -10, 4, 10, 10, 140));
    shop_block(shop, SPAN(-22, -10, 102, -10, 10, 118));
    shop_block(shop, SPAN(-22, 10, 102, -14, 38, 118));
    kit_paint(shop, GREEN);
    const BrickId up = shop_put(shop, "B_Switch_Test", int3(-45, -35, 7), ORIENTATION_UPRIGHT);
    kit_paint(shop, RED);
    const BrickId down = shop_put(shop, "B_Switch_Test", int3(-25, -35, 7), ORIENTATION_UPRIGHT);
    kit_paint(shop, STEEL);
    const BrickId way = sum_gate(shop, "MathSubtract", int3(-45, -15, 6), up, "bEnabled", 0),
                  speed = sum_gate(shop, "MathMultiply", int3(-45, -5, 6), way, "Output", 600),
                  runs = sum_gate(shop, "CompareNotEqual", int3(-45, 5, 6), way, "Output", 0),
                  rail = shop_fill(shop, "PB_SliderJoint", SPAN(10, -5, 9, 12, 5, 119),
                                   orientation_pointing(SIDE_X_POS, SIDE_Z_POS));
    shop_wire(shop, down, "bEnabled", way, "InputB");

    const BrickId motor = shaft(shop, GRID_MAIN, "B_Joint_Motor", int3(-13, 30, 110), SIDE_X_POS, 28);
    kit_paint(shop, BRASS);
    shop_part(shop, "B_Gear_Worm_Long", int3(3, 30, 110), SIDE_X_POS);
    shop_set(shop, motor, "bEnabled", 0);
    shop_set(shop, motor, "Speed", 0);
    shop_wire(shop, speed, "Output", motor, "Speed");
    shop_wire(shop, runs, "bOutput", motor, "bEnabled");
    shaft(shop, GRID_MAIN, BEARING, int3(3, 11, 130), SIDE_Y_POS, 22);
    spur(shop, 16, BLUE, int3(3, 17, 130), SIDE_Y_POS);
    spur(shop, 24, RED, int3(3, 30, 130), SIDE_Y_POS);

    shop_begin_held(shop, rail);
    kit_paint(shop, STEEL);
    shop_fill(shop, "PB_Gear_Rack", SPAN(12, 15, 70, 18, 19, 190),
              orientation_pointing(SIDE_X_NEG, SIDE_Z_POS));
    shop_block(shop, SPAN(12, -20, 56, 18, 20, 70));
    kit_paint(shop, WOOD);
    shop_block(shop, SPAN(18, -20, 56, 58, 20, 60));
    shop_block(shop, SPAN(38, -20, 60, 58, 0, 80));
    shop_set(shop, shop_put(shop, "B_1x1_Gate_WeightBrick", int3(48, -10, 82), ORIENTATION_UPRIGHT), "Mass",
             200);
}

static void clock_face(Shop *shop)
{
    kit_paint(shop, WOOD);
    shop_block(shop, SPAN(-40, -50, 0, 20, 50, 4));
    shop_block(shop, SPAN(-24, -50, 4, -20, 50, 164));
    kit_blocks(shop, SPAN(-20, 42, 106, 4, 46, 114));
    kit_paint(shop, WHITE);
    shop_part(shop, "B_Gear_Ring_64", int3(6, 0, 110), SIDE_X_POS);
    kit_paint(shop, DARK);
    for (int hour = 0; hour < 12; hour++) {
        const int32_t half = hour % 3 ? 1 : 2, y = (int32_t)lroundf(43 * sinf((float)hour * PI / 6)),
                      z = 110 + (int32_t)lroundf(43 * cosf((float)hour * PI / 6));
        shop_block(shop, SPAN(8, y - half, z - half, 10, y + half, z + half));
    }
}

static void hand(Shop *shop, uint32_t color, Box box)
{
    kit_paint(shop, color);
    shop_block(shop, box);
}

// The seconds go down by 5, 3, 2 and 2 to the minutes, and those by 3 and 4 to the hours. A belt brings these
// back to the middle, where the hour hand turns on an open clutch.
void build_clock(Shop *shop)
{
    static const struct {
        int32_t y, z, length;
        int32_t teeth, wheel_x, pinion_x;
    } arbors[] = {{0, 60, 20, 40, -1, -6},
                  {0, 80, 14, 24, -6, -11},
                  {0, 95, 10, 16, -11, -16},
                  {20, 110, 14, 24, -6, -11}};
    clock_face(shop);
    shop_set(shop, shaft(shop, GRID_MAIN, "B_Joint_Motor", int3(-19, 0, 30), SIDE_X_POS, 22), "Speed", -1);
    spur(shop, 8, STEEL, int3(-1, 0, 30), SIDE_X_POS);
    hand(shop, RED, SPAN(4, -1, 26, 6, 1, 48));
    for (size_t i = 0; i < COUNT_OF(arbors); i++) {
        shaft(shop, GRID_MAIN, BEARING, int3(-19, arbors[i].y, arbors[i].z), SIDE_X_POS, arbors[i].length);
        spur(shop, arbors[i].teeth, BRASS, int3(arbors[i].wheel_x, arbors[i].y, arbors[i].z), SIDE_X_POS);
        spur(shop, 8, STEEL, int3(arbors[i].pinion_x, arbors[i].y, arbors[i].z), SIDE_X_POS);
    }
    shaft(shop, GRID_MAIN, BEARING, int3(-19, 20, 135), SIDE_X_POS, 20);
    spur(shop, 32, BRASS, int3(-11, 20, 135), SIDE_X_POS);
    const BrickId pulley = shop_part(shop, "B_Gear_Pulley_5", int3(0, 20, 135), SIDE_X_POS);

    shaft(shop, GRID_MAIN, BEARING, int3(-19, 0, 110), SIDE_X_POS, 26);
    spur(shop, 16, BRASS, int3(-16, 0, 110), SIDE_X_POS);
    spur(shop, 8, STEEL, int3(-6, 0, 110), SIDE_X_POS);
    hand(shop, DARK, SPAN(8, -1, 104, 10, 1, 146));
    shop_set(shop, shaft(shop, shop->grid, "B_Joint_Clutch", int3(-3, 0, 110), SIDE_X_POS, 0), "Engagement",
             0);
    shop_wire(shop, pulley, "Belt", shop_part(shop, "B_Gear_Pulley_5", int3(0, 0, 110), SIDE_X_POS), "Belt");
    hand(shop, DARK, SPAN(2, -2, 113, 6, 2, 135));
}
