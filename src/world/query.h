// world/query.h: finds bricks by place. Cost follows what is found, not the size of the world.
#pragma once

#include "world/world.h"

// These append what touches `box`, which is in the grid's frame.
void grid_find_cells(const Grid *grid, Box box, CellList *out);

typedef ARRAY(BrickPlace) PlaceList;
void world_find_bricks(const World *world, GridId grid, Box box, PlaceList *out);

// No brick's box shares volume with `box`. It stops at the first that does.
bool world_is_clear(const World *world, GridId grid, Box box);

// A brick of that grid which shares volume with `brick`, by exact shape; else zero. A part overlaps only its
// double, or a great heap of parts.
// Bricks for which `ignore` returns true do not count; it may be NULL.
BrickId world_find_overlap(const World *world, GridId grid, const Brick *brick,
                           bool (*ignore)(const void *context, BrickId id), const void *context);

typedef struct {
    BrickId brick;
    GridId grid;
    float distance;
    Vec3 point, normal; // in the grid's frame
} RayHit;

// The nearest brick that has all of `flags`, in any grid that is not collapsed. The ray is in the world's
// frame.
bool world_cast_ray(const World *world, Ray ray, float reach, uint16_t flags, RayHit *hit);
// For many rays whose total cost must be bounded, even among heaps of overlapping bricks or countless grids.
// Each grid or brick that is looked at takes one from `*effort`. Once that is zero or less, nothing more is
// found.
bool world_cast_ray_sparingly(const World *world, Ray ray, float reach, uint16_t flags, int64_t *effort,
                              RayHit *hit);
// The same in one grid.
bool grid_cast_ray(const World *world, const Grid *grid, Ray ray, float reach, uint16_t flags,
                   int64_t *effort, RayHit *hit);
