// world/models/curves.h: the half of the modelling kit that sweeps an outline: extrusions, lathes and tubes.
#pragma once

#include "world/models/modeller.h"

// Models are long lists of corners and rings, whose last fields are nearly always zero and left out.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

enum { OUTLINE_MAX = 48 };

// A corner of an outline in the XY plane.
typedef struct {
    float x, y;
    bool is_soft; // the walls on its two sides are shaded as one curve
} Corner;

// A simple polygon, convex or not, wound either way. If any corner is sharp, the first is.
typedef struct {
    Corner corners[OUTLINE_MAX];
    int count;
} Outline;

// Pairs of x and y, all sharp.
Outline outline_of(const float *coordinates, int count);
#define OUTLINE(...) outline_of(LIST(float, __VA_ARGS__))
void outline_add(Outline *outline, float x, float y);
// An arc of an ellipse, in degrees from +X toward +Y. Its two ends are sharp.
void outline_add_arc(Outline *outline, Corner centre, Corner radii, float from, float to, int facets);
Outline outline_circle(int facets); // radius 1, with a corner on +X
Outline outline_square(void);       // from -1 to 1

// Its pieces, if the pen is solid, are an exact decomposition.
void model_extrude(Modeller *m, Outline outline, float bottom, float top);
// A marking that faces +Z: the filled outline, or a line through its corners.
void model_patch(Modeller *m, Outline outline, float z);
void model_stroke(Modeller *m, Outline path, float width, float z);

enum {
    SOFT = 1, // the surface is shaded as one curve across this ring
    FINE = 2, // left out from afar
    CURVE = SOFT | FINE,
};

// A level slice of a loft: the section, scaled by `radius` about (x, y).
typedef struct {
    float radius, z;
    uint8_t flags;
    uint8_t shade; // of the band that ends at this ring; zero is the pen's
    float x, y;
} Ring;

// Rings, as {radius, z} and whatever more they need.
#define RINGS(...) LIST(Ring, __VA_ARGS__)

// Joins the rings in order, with the solid to the inside when going up. A radius of zero closes an end. The
// section winds from +X toward +Y, and is convex if an end is flat. A solid pen adds the rings' hull.
void model_loft(Modeller *m, Outline section, const Ring *rings, int count);
void model_lathe(Modeller *m, int facets, const Ring *rings, int count);           // a loft of a circle
void model_loft_piece(Modeller *m, Outline section, const Ring *rings, int count); // only the hull

void model_ball(Modeller *m, Vec3 centre, Vec3 radii, int facets);
// Follows the path with mitred joints. Its ends are open.
void model_tube(Modeller *m, float radius, int facets, const Vec3 *path, int count);
// A straight, closed rod that may taper.
void model_rod(Modeller *m, Vec3 from, Vec3 to, float from_radius, float to_radius, int facets);
void model_rod_piece(Modeller *m, Vec3 from, Vec3 to, float from_radius, float to_radius); // its solid
