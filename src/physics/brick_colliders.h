// physics/brick_colliders.h: makes colliders of bricks. Private to physics.
#pragma once

#include "physics/box_merge.h"
#include "physics/shared_colliders.h"
#include "physics/space.h"

#include "base/map.h"
#include "physics/mass.h"
#include "world/body_shapes.h"
#include "world/query.h"

// The room that one part of a collider takes.
typedef struct {
    Bounds bounds;
    bool is_filled; // the part is exactly that box
} Extent;
typedef ARRAY(Extent) ExtentList;

typedef struct {
    Brick brick;
    uint64_t kind_hash;
    uint8_t open_leaves;
} Shaped;

// All zero is ready for use, with one catalog.
typedef struct BrickColliders {
    BodyShapes body_shapes;
    SharedColliders shared;
    Map first_hull_of_kind, round_of_body, box_of_size, slice_of_size;
    ARRAY(Collider *) hulls; // a shape's convex pieces, one after another; NULL for a flat piece. Also wheels
    // Scratch.
    PlaceList places;
    ARRAY(Shaped) shaped; // those that are not boxes
    BoxList boxes;
    ARRAY(ColliderPart) parts;
    ExtentList extents; // of the parts of the last collider that was made, from its origin
} BrickColliders;

void brick_colliders_free(BrickColliders *maker);
void brick_colliders_prepare(BrickColliders *maker, const Catalog *catalog, KindId kind); // makes its hulls

// Which bricks of a grid make a collider, and how.
typedef struct {
    GridId grid;
    uint16_t flag;    // that they have
    Box clip;         // boxes are cut to it, and merged; other shapes that reach into it are whole
    Int3 origin;      // of the collider. Subtracting it while still in integers keeps far-off bricks exact
    bool has_outside; // the ground and the boundary are part of it
    bool is_lasting;  // worth more work to have fewer parts
    bool is_inset;    // a little smaller than the bricks, so that it slides along what it is flush with
} Cutout;

Collider *collider_of_cutout(BrickColliders *maker, const World *world,
                             const Cutout *cutout); // NULL when there is nothing
// A wheel's or a ball's size: its radius twice, and its half width. Zero for any other entity.
Vec3 round_half(BrickColliders *maker, const Catalog *catalog, const Entity *entity);
Collider *collider_of_round(BrickColliders *maker, const Catalog *catalog, const Entity *entity); // borrowed
Mass mass_of_kind(BrickColliders *maker, const Catalog *catalog,
                  KindId kind); // at a kilogram for each cubic unit
// Its origin is the brick's centre, and its axes are the grid's. NULL for a brick with no volume.
Collider *collider_of_brick(BrickColliders *maker, const Catalog *catalog, const Brick *brick);
