// game/garage/kit.h: the colours and parts that the built-in machines share.
#pragma once

#include "game/garage/shop.h"

enum {
    DARK = 0x2b2e33,
    STEEL = 0x9d9e9c,
    WHITE = 0xf2efe6,
    RED = 0xc92a22,
    YELLOW = 0xf7c825,
    BLUE = 0x2569c4,
    WOOD = 0xa9733f,
    GLASS = 0xa8dcf0,
    LAMP = 0xffe9a8
};

Orientation kit_facing(Side x);
void kit_paint(Shop *shop, uint32_t color);
Box kit_mirrored(Box box);
void kit_blocks(Shop *shop, Box right);         // and its mirror image
void kit_slope(Shop *shop, Box box, Side side); // it falls toward that side
BrickId kit_seat(Shop *shop, int32_t x, int32_t floor, int32_t exit);
BrickId kit_engine(Shop *shop, int32_t x, int32_t floor);

// geared.c
void build_buggy(Shop *shop);
void build_gearbox(Shop *shop);
void build_winch(Shop *shop);
void build_clock(Shop *shop);
