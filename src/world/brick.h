// world/brick.h: one brick, unpacked. A stud is 10 units wide, a plate 4 high and a brick 12.
#pragma once

#include "base/color.h"
#include "base/memory.h"
#include "world/orientation.h"

// Ids count up and are never reused, so a stale id finds nothing, and undo can give a brick its id back.
// They last until the world is closed. Zero: no brick.
typedef uint32_t BrickId;

static inline int brick_id_compare(const void *a, const void *b) // for qsort
{
    return COMPARE(*(const BrickId *)a, *(const BrickId *)b);
}

// The static grid, or the index of the entity that carries a moving one.
typedef uint32_t GridId;
enum { GRID_MAIN = 1 };

// Rows of the world's catalog.
typedef uint32_t KindId;
typedef uint16_t OwnerId;
typedef uint8_t MaterialId;
typedef uint32_t Name;

enum { OWNER_PUBLIC = 0 };

// Every catalog starts with these. A material that we do not know gets a later row, and looks like plastic.
enum {
    MATERIAL_PLASTIC,
    MATERIAL_GLASS,
    MATERIAL_TRANSLUCENT,
    MATERIAL_GLOW,
    MATERIAL_METALLIC,
    MATERIAL_HOLOGRAM,
    MATERIAL_BUILT_IN_COUNT,
};

enum {
    BRICK_STOPS_PLAYER = 1 << 0,
    BRICK_STOPS_PLAYER1 = 1 << 1,
    BRICK_STOPS_PLAYER2 = 1 << 2,
    BRICK_STOPS_PLAYER3 = 1 << 3,
    BRICK_STOPS_WEAPON = 1 << 4,
    BRICK_STOPS_INTERACTION = 1 << 5,
    BRICK_STOPS_TOOL = 1 << 6,
    BRICK_STOPS_PHYSICS = 1 << 7,
    BRICK_STOPS_ALL = 0xff,
    BRICK_VISIBLE = 1 << 8,
    BRICK_LINEAR_COLOR = 1 << 9, // the colour's bytes are linear light, not sRGB
    BRICK_LOW_ALPHA = 1 << 10,   // its colour was see-through, in a save from before there was glass
    BRICK_ALL_FLAGS = (1 << 11) - 1,
    BRICK_DEFAULT_FLAGS = BRICK_STOPS_ALL | BRICK_VISIBLE,
};

enum { INTENSITY_DEFAULT = 5, INTENSITY_MAX = 10 };

// All about a brick but its shape and place. It has no padding, so memcmp compares it.
typedef struct {
    Rgb color;
    uint8_t intensity; // 0 to 10; a larger one in a file is kept, and acts as 10
    uint16_t flags;
    OwnerId owner, original_owner;
    MaterialId material;
    MaterialId physical_material; // zero: BPMC_Default
} Traits;

typedef struct {
    Int3 position; // the centre, in its grid's frame
    KindId kind;   // asset and size
    Traits traits;
    Orientation orientation;
} Brick;

// Public, visible, solid plastic.
static inline Traits traits_of(Rgb srgb)
{
    return (Traits){.color = srgb, .intensity = INTENSITY_DEFAULT, .flags = BRICK_DEFAULT_FLAGS};
}

// The material to draw it with.
static inline MaterialId traits_look(const Traits *traits)
{
    const bool shines = traits->material == MATERIAL_GLOW || traits->material == MATERIAL_HOLOGRAM;
    return traits->flags & BRICK_LOW_ALPHA && !shines ? MATERIAL_GLASS : traits->material;
}
