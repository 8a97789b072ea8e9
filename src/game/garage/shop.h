// game/garage/shop.h: builds machines in code, for the built-in prefabs and for benchmarks.
//
// All places are in the world's frame, and no grid is turned. What does not fit is a bug, and aborts.
#pragma once

#include "world/parts/part.h"

#define SPAN(x0, y0, z0, x1, y1, z1) ((Box){int3(x0, y0, z0), int3(x1, y1, z1)})

typedef struct {
    World *world;
    GridId grid; // that bricks go to
    uint32_t color;
    MaterialId material;
} Shop;

Shop shop_open(World *world); // on the main grid

// These make a moving grid, and go on in it.
GridId shop_begin_grid(Shop *shop, Int3 origin);
GridId shop_begin_held(Shop *shop, BrickId joint);

// A brick comes with the component that it has when a player places it.
BrickId shop_fill(Shop *shop, const char *asset, Box box, Orientation orientation); // a resizable one
BrickId shop_block(Shop *shop, Box box); // a plain one, whose sides are of even length
BrickId shop_put(Shop *shop, const char *asset, Int3 centre, Orientation orientation); // of fixed size
BrickId shop_form(Shop *shop, const Placed *placed);                                   // a free-form part

uint32_t shop_round(Shop *shop, const char *type, Pose pose, double scale); // a wheel or a ball
BrickId shop_wheel(Shop *shop, Int3 centre, Side outward, const char *type,
                   double scale); // a wheel joint, with a wheel on it

// Drivetrains. Each part's top faces `side`.
BrickId shop_part(Shop *shop, const char *asset, Int3 centre, Side side);
BrickId shop_shaft(Shop *shop, const char *joint, Int3 centre,
                   Side side); // goes on in the grid that the joint holds
BrickId shop_axle(Shop *shop, Int3 from, Side side, int32_t length);

// Of a brick's first component.
void shop_set(Shop *shop, BrickId brick, const char *path, double number);
void shop_name(Shop *shop, BrickId brick, const char *path, const char *text); // a text, or a weapon's asset
void shop_wire(Shop *shop, BrickId source, const char *output, BrickId target, const char *input);
