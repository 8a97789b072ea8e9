// world/parts/prop_table.h: a stock prop is a list of closed blocks, rods and balls.
#pragma once

#include "base/vector.h"

typedef enum { LUMP_END, LUMP_BOX, LUMP_ROD, LUMP_BALL } LumpKind;
enum {
    BOTH_X = 1,
    BOTH_Y = 2,
    BOTH = 3,
    DETAIL = 4
}; // it has a mirror image; it is not solid, nor seen from afar

typedef enum {
    STUFF_PAINT,
    STUFF_WOOD,
    STUFF_DARK_WOOD,
    STUFF_BARK,
    STUFF_IRON,
    STUFF_STEEL,
    STUFF_BRASS,
    STUFF_STONE,
    STUFF_LINEN,
    STUFF_CHINA,
    STUFF_CLAY,
    STUFF_LEAVES,
    STUFF_WATER,
    STUFF_GLOW,
    STUFF_EMBERS,
    STUFF_SOOT,
    STUFF_RED,
    STUFF_BLUE,
    STUFF_YELLOW,
    STUFF_COUNT
} Stuff;

typedef struct {
    uint8_t kind, stuff, flags;
    Vec3 a, b;      // a box's corners, a rod's ends, or a ball's centre and radii
    float radii[2]; // of a rod's ends
} Lump;

typedef struct {
    const char *name, *title, *surface;
    uint32_t color;
    const Lump *lumps;
} StockProp;

const StockProp *stock_prop_at(int index);
