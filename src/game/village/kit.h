// game/village/kit.h: lays bricks for the starter world.
//
// Space is counted in cells of one stud by one stud by one plate. Whatever takes a cell first keeps it, so
// nothing can overlap: put in doors and details, and then fill the walls around them.
#pragma once

#include "base/hash.h"
#include "world/builder.h"

// The cells from the first corner up to, but without, the second.
#define CELLS(x0, y0, z0, x1, y1, z1) ((Box){int3(x0, y0, z0), int3(x1, y1, z1)})

typedef struct {
    uint32_t color;
    uint8_t mottle; // each brick is lighter or darker by up to this many percent
    MaterialId material;
    uint8_t intensity;
    uint16_t light_radius; // of a lamp on each brick, in units; zero: none
    bool smokes;
} Paint;

static inline Paint plastic(uint32_t color, uint8_t mottle)
{
    return (Paint){color, mottle, MATERIAL_PLASTIC, .intensity = INTENSITY_DEFAULT};
}

// The bricks that a space is filled with.
typedef struct {
    const char *asset;
    int32_t length, width, height; // at most, in cells
} Bond;

extern const Bond BRICKS, SMALL_BRICKS, PLATES, TILES, COBBLES;

// Where the cells that are being named lie in the world.
typedef struct {
    Int3 origin;
    int turns; // quarter turns, each taking +X to +Y
} KitFrame;

typedef struct {
    Builder *builder;
    KitFrame frame;
    Random random;
    uint8_t *taken; // a bit for each cell
} Kit;

Kit kit_begin(Jobs *jobs);
World *kit_finish(Kit *kit);

// Moves into a frame within the present one. To leave it, assign what this returns to kit->frame.
KitFrame kit_enter(Kit *kit, Int3 origin, int turns);

bool kit_is_free(const Kit *kit, Box cells);
void kit_keep_clear(Kit *kit, Box cells);

// These fill the cells that are still free, in staggered courses. `holds` is given a cell's middle.
void kit_fill(Kit *kit, Box cells, Bond bond, Paint paint);
void kit_fill_where(Kit *kit, Box cells, Bond bond, Paint paint,
                    bool (*holds)(const void *context, Vec3 cell), const void *context);
// Around the frame's Z axis. Radii are in studs.
void kit_fill_ring(Kit *kit, float inner, float outer, int32_t bottom, int32_t top, Bond bond, Paint paint);

// One brick that fills the cells, if all are free. `turns` is its own, within the frame.
bool kit_put(Kit *kit, Box cells, const char *asset, int turns, Paint paint);
// One brick of fixed size with its least corner in that cell, if there is room.
bool kit_stand(Kit *kit, Int3 corner, const char *asset, Paint paint);
// Fine work, measured in units, in cells that were kept clear for it. Each side is of even length.
void kit_detail(Kit *kit, Box units, const char *asset, Paint paint);
