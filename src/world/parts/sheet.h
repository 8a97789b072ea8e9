// world/parts/sheet.h: walls, floors and roofs are figures on a sheet, less their openings, given a
// thickness.
#pragma once

#include "world/models/modeller.h"
#include "world/parts/form.h"
#include "world/parts/polygon.h"

// X and Y are the sheet's. Z goes through it: to a wall's right from its middle, or up.
ModelFrame sheet_frame(const Form *form);
Polygon sheet_plan(const Form *form);    // a wall's face, or the corners
Polygon sheet_outline(const Form *form); // that, with its overhang
Polygon opening_outline(const Opening *opening);

Vec3 sheet_locate(const Form *form, Vec3 point);                // on the sheet, and through it
Vec3 sheet_point(const Form *form, Point point);                // back, in the middle of its thickness
double roof_height(const Form *form, Point point);              // of its underside
int opening_near(const Form *form, Point point, double margin); // the nearest within that; else -1

// A plane of a roof's underside: a x + b y + c high.
typedef struct {
    double a, b, c;
} Slope;
int roof_slopes(const Form *form, Slope out[FORM_MOST_CORNERS]); // the roof is the lowest of them
float roof_depth(const Form *form);                              // its thickness, straight up

// Between two heights of the pen's frame. `mitred` is a wall whose ends they follow, or NULL.
typedef struct {
    float bottom, top;
    const Form *mitred;
} Thickness;
// Draws what polygons_cut() leaves, with a convex piece for each trapezoid if the pen is solid.
void model_cut(Modeller *m, const Polygon *polygons, int kept, int count, Thickness thickness);
void model_convex(Modeller *m, const Polygon *polygon, Thickness thickness); // likewise, as one piece
