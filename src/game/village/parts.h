// game/village/parts.h: the things that the starter world is made of. Each is built around the origin of the
// kit's frame, and has its front toward -X.
#pragma once

#include "game/village/kit.h"

enum {
    WHITE = 0xf2efe6,
    CREAM = 0xecdcb4,
    SAND = 0xd9c08a,
    STONE = 0x9d9e9c,
    SLATE = 0x4f5c6e,
    IRON = 0x2b2e33,
    TIMBER = 0x5e3a22,
    WOOD = 0xa9733f,
    RED = 0xc92a22,
    ORANGE = 0xf08422,
    YELLOW = 0xf7c825,
    LIME = 0x8fc232,
    GREEN = 0x3f9436,
    PINE = 0x22683c,
    TEAL = 0x1ea5a0,
    BLUE = 0x2569c4,
    PURPLE = 0x8a4cb8,
    PINK = 0xf29cc0,
};

static inline Paint glass(void)
{
    return (Paint){0xa8dcf0, 0, MATERIAL_GLASS, .intensity = 5};
}

static inline Paint lamplight(uint16_t radius)
{
    return (Paint){0xffc668, 0, MATERIAL_GLOW, 2, .light_radius = radius};
}

// cottage.c

typedef struct {
    int32_t half_depth, half_width; // studs
    int32_t storeys;
    uint32_t wall, roof, shutters; // colours
    bool has_front_gable;
} Cottage;

void build_cottage(Kit *kit, const Cottage *cottage);

// towers.c

enum { LIGHTHOUSE_GALLERY = 130 }; // plates: the floor that its stairs lead to

void build_lighthouse(Kit *kit);
void build_windmill(Kit *kit);
void build_balloon(Kit *kit);

// nature.c

void build_leafy_tree(Kit *kit, float radius, uint32_t color);
void build_conifer(Kit *kit, int32_t tiers);
void plant_flower(Kit *kit, Int3 cell);
void plant_flower_bed(Kit *kit, Box cells);
void build_pond(Kit *kit, Int3 radii);

// props.c

void build_bridge(Kit *kit); // runs along Y
void build_lamp(Kit *kit);
void build_bench(Kit *kit);
void build_stall(Kit *kit, uint32_t color);
void build_monument(Kit *kit, Paint paint, int32_t lift); // a giant brick, `lift` plates above its plinth
void build_name(Kit *kit);
