// net/ghost.h: the brick that a player is about to place, as others see it. It names no row of a catalog, so
// waving one about adds nothing to the world.
#pragma once

#include "net/bit_codec.h"
#include "world/shape.h"
#include "world/world.h"

// Units.
enum {
    GHOST_MAX_HALF = 1000,
    GHOST_MAX_DISTANCE = 4000, // from the player's feet to its centre
};

// Its look is the shape, size, orientation and colour. Its place is the grid and position.
typedef struct {
    const Shape *shape; // NULL: there is none
    Int3 half, position;
    GridId grid;
    Orientation orientation;
    Rgb color; // sRGB
} GhostBrick;

bool ghost_can_travel(const GhostBrick *ghost); // there is one, and all of it is within range
bool ghost_is_within_reach(const GhostBrick *ghost, const World *world, Vec3 feet); // on a grid that exists
bool ghost_looks_equal(const GhostBrick *a, const GhostBrick *b);
bool ghost_places_equal(const GhostBrick *a, const GhostBrick *b);

// Follows from the asset's name, so it stays the same when shapes are added.
uint16_t ghost_shape_number(const Shape *shape);

// A shape that this build lacks arrives as none.
void put_ghost_look(BitEncoder *out, const GhostBrick *ghost);
void take_ghost_look(BitDecoder *in, GhostBrick *ghost);
// A place in the main grid takes fewer bits the closer it is to `near`.
void put_ghost_place(BitEncoder *out, const GhostBrick *ghost, Int3 near);
void take_ghost_place(BitDecoder *in, GhostBrick *ghost, Int3 near);
