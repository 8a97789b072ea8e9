// physics/brick_colliders.h: makes colliders of bricks. Private to physics.
#pragma once

#include "physics/box_merge.h"
#include "physics/space.h"

#include "base/map.h"
#include "world/body_shapes.h"
#include "world/query.h"

// A grid, or a wheel or ball, where it stands.
typedef struct {
    uint32_t id; // of the grid or entity
    Name body;   // the wheel's or ball's type; zero for a grid
    float scale; // of the body
    Pose pose;
    Box box; // in the world; encloses it
} Placed;
typedef ARRAY(Placed) PlacedList;

// The room that one part of a collider takes.
typedef struct {
    Bounds bounds;
    bool is_filled; // the part is exactly that box
} Extent;
typedef ARRAY(Extent) ExtentList;

// All zero is ready for use, with one catalog.
typedef struct {
    BodyShapes body_shapes;
    Map first_hull_of_kind, first_hull_of_body;
    ARRAY(Collider *) hulls; // a shape's convex pieces, one after another; NULL for a flat piece
    // Scratch.
    PlaceList places;
    ARRAY(Brick) shaped; // those that are not boxes
    BoxList boxes;
    ARRAY(ColliderPart) parts;
    ExtentList extents; // of the parts of the last collider that was made, from its origin
} BrickColliders;

void brick_colliders_free(BrickColliders *maker);
void brick_colliders_prepare(BrickColliders *maker, const Catalog *catalog, KindId kind); // makes its hulls

// All that stops a player within `region`: the main grid, `others`, the ground and the boundary. Its origin
// is region.min. Boxes are cut to the region and merged; other shapes are whole. NULL when there is nothing.
Collider *collider_of_region(BrickColliders *maker, const World *world, const PlacedList *others, Box region);

// Its origin is the brick's centre, and its axes are the grid's. NULL for a brick with no volume.
Collider *collider_of_brick(BrickColliders *maker, const Catalog *catalog, const Brick *brick);
