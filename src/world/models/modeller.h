// world/models/modeller.h: the kit that shapes are modelled with.
//
// A model is a function that draws faces and names convex pieces. It runs once per Detail. Sides, bevels,
// covered sides and stud grids are then worked out from what it drew (finish.h), and a model that names no
// piece gets one around its faces.
#pragma once

#include "world/shape.h"

// Takes a model's coordinates to the brick's. It may stretch and mirror.
typedef struct {
    Vec3 origin, axes[3];
} ModelFrame;

// How the next things are drawn. Copy it before a change and assign it back after.
typedef struct {
    ModelFrame frame;
    uint8_t shade;
    uint8_t surface;  // other than SURFACE_SMOOTH, it wins over the modeller's surfaces
    bool is_bevelled; // finding outer edges is quadratic, so patterns and ornaments leave this off
    bool is_faceted;  // lofts and tubes are shaded flat, not as curves
    bool is_solid;    // boxes, hulls, lofts and extrusions also add their convex pieces
    Dress dress;
} Pen;

struct Modeller {
    Pen pen;
    Detail detail;
    Vec3 half;                    // of the brick's box, whatever the frame
    uint8_t surfaces[SIDE_COUNT]; // of the faces that lie in each side of the box
    uint8_t slope_surface;        // of the faces that look along no axis
    Geometry *geometry;
    bool is_unboxed, skips_pieces;
};

// Passes a list and its length: model_hull(m, LIST(Vec3, {{0, 0, 0}}, {{1, 0, 0}}, ...)).
#define LIST(Type, ...) (const Type[]){__VA_ARGS__}, (int)COUNT_OF(((const Type[]){__VA_ARGS__}))
#define POINTS(...) LIST(Vec3, __VA_ARGS__)

enum { SHADE_FULL = 255, SHADE_SOFT = 200, SHADE_MID = 140, SHADE_DARK = 70, SHADE_BLACK = 24 };

ModelFrame frame_identity(void);
ModelFrame frame_of_pose(Pose pose);
Vec3 frame_point(const ModelFrame *frame, Vec3 a);
Vec3 frame_direction(const ModelFrame *frame, Vec3 a);

Modeller modeller_unboxed(Geometry *geometry, Detail detail); // for what is no brick, and may reach anywhere

static inline bool model_is_far(const Modeller *m)
{
    return m->detail == DETAIL_FAR;
}

// Picks a count of facets, or of anything else, by the detail being drawn.
static inline int model_count(const Modeller *m, int near, int far)
{
    return model_is_far(m) ? far : near;
}

// These change the pen's frame, each within the frame that it has so far.
void model_within(Modeller *m, ModelFrame frame);
void model_move(Modeller *m, float x, float y, float z);
void model_scale(Modeller *m, float x, float y, float z);
void model_turn(Modeller *m, Side axis, float degrees); // about +Z, from +X toward +Y; and so on in a cycle
void model_axes(Modeller *m, Side x, Side y, Side z);   // where X, Y and Z are to point

// Shrinks the frame along each axis on which `half` is below `least`, and returns the size to draw for.
Vec3 model_at_least(Modeller *m, Int3 half, Int3 least);

// An exact building brick: bevelled, solid, with `top` on its top side and an underside below.
void model_brick_style(Modeller *m, Surface top);
// Shifts the pattern so that a cell is centred on the Z axis.
void model_centre_stud(Modeller *m);

// A convex polygon, wound as a Face is. Repeated corners and empty polygons are dropped, and a warped quad
// becomes two triangles.
void model_polygon(Modeller *m, const Vec3 *corners, int count);
void model_polygon_facing(Modeller *m, Vec3 outward, const Vec3 *corners, int count); // wound either way
void model_sheet(Modeller *m, const Vec3 *corners, int count);                        // seen from both sides

void model_box(Modeller *m, Vec3 min, Vec3 max);
// Leaves out the sides whose bit is set, for a box that stands against something.
void model_open_box(Modeller *m, Vec3 min, Vec3 max, unsigned open_sides);
void model_hull(Modeller *m, const Vec3 *points, int count);
// Only the hull's upright and downward faces, for a shape whose roof is drawn apart.
void model_hull_walls(Modeller *m, const Vec3 *points, int count);

// These add a convex piece and draw nothing.
void model_piece(Modeller *m, const Vec3 *points, int count);
// Two rings of as many points each, joined in order. It holds where free turns have left no points quite in a
// plane.
void model_prism_piece(Modeller *m, const Vec3 *points, int count);
void model_box_piece(Modeller *m, Vec3 min, Vec3 max);
void model_take_target(Modeller *m); // the last piece is for rays alone

// The number of faces so far: a mark from which model_smooth() shades all later faces as one curved surface.
size_t model_mark(const Modeller *m);
void model_smooth(Modeller *m, size_t mark);

// Stretches the faces so far until they touch all six sides of the box.
void model_fit(Modeller *m);
