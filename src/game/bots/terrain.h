// game/bots/terrain.h: where on the main grid a character can stand, at points a stud apart.
//
// It is surveyed a small tile at a time, where somebody asks, and again after a change. Bricks are grown by
// the body's size, so what is left is room for a point. Shut doors count as open.
#pragma once

#include "base/map.h"
#include "world/edit.h"

enum { TERRAIN_STEP = 10 }; // units

typedef struct Floor Floor;
struct Floor {
    int32_t x, y;     // in steps
    float z, highest; // that feet can be there
    bool is_rim;      // only the edge of the body is on it
    // A search's own.
    bool is_done;
    uint32_t search;
    float cost;
    Floor *from;
};

typedef struct {
    Floor *first, *end; // from the bottom up
} Column;

typedef struct TerrainTile TerrainTile;

// Set `world`, and leave the rest zero.
typedef struct {
    const World *world;
    ARRAY(TerrainTile *) tiles;
    Map tile_places;
    TerrainTile *latest;
    uint32_t search; // while it is not zero, the tiles that are asked for are marked with it
    uint64_t work;   // of all surveys, in about the cost of a step of a search
} Terrain;

void terrain_free(Terrain *terrain); // it can be used again
// Floors last until one of these two. Returns whether that search had used what has changed.
bool terrain_forget(Terrain *terrain, Box changed, uint32_t search);

Column terrain_column(Terrain *terrain, int32_t x, int32_t y);
Floor *terrain_nearest(Terrain *terrain, Vec3 feet); // within a few studs, or a safe drop; else NULL
// Whether one can walk straight from one to the other, with no jump and clear of every edge.
bool terrain_is_plain(Terrain *terrain, Vec3 from, Vec3 to);

static inline Vec3 floor_point(const Floor *floor)
{
    return vec3((float)(floor->x * TERRAIN_STEP), (float)(floor->y * TERRAIN_STEP), floor->z);
}

#define TERRAIN_STRIDE 12.5F // units up, without a jump
#define TERRAIN_JUMP 37.0F
#define TERRAIN_DROP 150.0F
