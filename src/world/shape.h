// world/shape.h: the table of brick shapes, and the geometry that a row yields at a size.
//
// Geometry is in the brick's own frame, centred on its box, and never leaves that box. All of this is pure,
// so any thread may call it.
#pragma once

#include "base/color.h"
#include "base/memory.h"
#include "world/orientation.h"

// What the shader draws on a face.
typedef enum {
    SURFACE_SMOOTH,
    SURFACE_STUDS,     // a stud per 10-unit cell
    SURFACE_UNDERSIDE, // rim, ribs and sockets
    SURFACE_GRAIN,     // the fine texture of a ramp's slope
} Surface;

// How a face of a part differs from the part. All zero: it has the part's paint and surface.
typedef struct {
    bool has_own_look; // the next three
    Rgb color;
    uint8_t material;
    uint8_t surface; // one more than a stock surface's index; zero: plain
    int8_t leaf;     // it is there only while the door of this number is open; below zero, while it is shut
} Dress;

// `open` has a bit for each door, from number 1.
static inline bool leaf_shows(int8_t leaf, uint8_t open)
{
    return !leaf || (open >> (abs(leaf) - 1) & 1) == (leaf > 0);
}

// A flat convex quad, or a triangle whose last corner is repeated.
// (corners[1] - corners[0]) x (corners[2] - corners[0]), by vec3_cross, points out of the solid.
typedef struct {
    Vec3 corners[4];
    Vec3 normals[4]; // for shading; they differ on curved surfaces
    uint8_t surface; // studs and undersides need a face that looks along an axis
    uint8_t side;    // the Side of the box that it lies in, facing out; else SIDE_COUNT
    uint8_t bevels;  // bit i: the edge from corner i to the next is an outer edge, and is shaded as bevelled
    uint8_t shade;   // multiplies the brick's colour, 255 being as painted; for markings and hollows
    Dress dress;
} Face;

// The points p with dot(normal, p) <= offset.
typedef struct {
    Vec3 normal; // length 1
    float offset;
} Plane;

// One convex part of the solid, as ranges of the geometry's arrays.
typedef struct {
    uint32_t first_point, point_count;
    uint32_t first_plane, plane_count;
    uint32_t first_edge, edge_count;
    Bounds bounds;
    int8_t leaf; // as in a Dress
} ConvexPiece;

// A rectangle of studs or of sockets, 10 units apart. Stud (i, j) is at `first` plus 10 i along the axis
// after the side's, and 10 j along the axis after that (Z is followed by X).
typedef struct {
    Vec3 first;
    uint16_t counts[2];
    uint8_t side;    // the way it faces
    uint8_t surface; // SURFACE_STUDS or SURFACE_UNDERSIDE
} StudGrid;

// The same solid, with fewer facets and without small details, stands in from afar.
typedef enum { DETAIL_FULL, DETAIL_FAR, DETAIL_COUNT } Detail;

enum { GEOMETRY_MAX_FACES = 1 << 15 }; // patterns grow coarser on huge bricks to stay within it

typedef struct {
    ARRAY(Face) faces[DETAIL_COUNT]; // DETAIL_FAR is empty when the full model is simple enough
    uint8_t full_sides;              // bit per Side: the solid fills that whole side of its box
    // Studs and undersides are laid out in 10-unit cells from this point, on every face.
    Vec3 pattern_origin;
    ARRAY(StudGrid) stud_grids;
    // For rays, overlap and physics. Ornaments have simpler pieces than faces.
    ARRAY(ConvexPiece) pieces;
    ConvexPiece target; // if it has planes, rays hit this instead: it takes in teeth, which are not solid
    ARRAY(Vec3) points;
    ARRAY(Plane) planes;
    ARRAY(Vec3) edges; // distinct unit directions
} Geometry;

typedef struct Modeller Modeller;

typedef struct {
    const char *asset; // stored in saves: never renamed
    const char *title; // for players
    // Resizable shapes: half extents are multiples of `step` and at least `size`.
    // Fixed ones: `step` is zero and `size` is the half extents.
    Int3 size, step;
    bool is_box;                                  // fills its box at every size, and has six faces
    void (*model)(Modeller *modeller, Int3 half); // NULL: it is a part's own, and in no table
} Shape;

// See world/parts/form.h. NULL is none.
static inline bool shape_is_part(const Shape *shape)
{
    return shape && !shape->model;
}

size_t shape_count(void);
const Shape *shape_at(size_t index);
enum { SHAPE_CATEGORY_COUNT = 13 };
int shape_category(const Shape *shape);
const char *shape_category_title(int category);

// The asset's own row, or its family's (gates). NULL when there is neither: the brick is a stand-in box.
const Shape *shape_find(const char *asset);
// The half extents of an asset whose size is not stored in saves. Unknown ones get a likely size.
Int3 shape_fixed_size(const char *asset);
// Whether a player may make one of this size. Files may hold any.
bool shape_allows_size(const Shape *shape, Int3 half);

// Works at any size from 0 up; a solid with no volume has no pieces. A NULL shape gives the stand-in box.
// A box's six faces come in the order of Side. geometry_destroy() the result.
Geometry *shape_geometry(const Shape *shape, Int3 half);
void geometry_destroy(Geometry *geometry);
Bounds geometry_bounds(const Geometry *geometry); // of its faces, near and far

// The convex pieces of a wheel or ball, and its faces, in its entity's frame at scale 1. NULL for a type
// that has no body of its own, such as a grid. geometry_destroy() the result.
Geometry *entity_geometry(const char *entity_type);
Int3 entity_half(const char *entity_type); // of that; zero for the rest
