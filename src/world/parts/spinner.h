// world/parts/spinner.h: spinners of all sizes are a few templates, each bent to a size. Pure.
//
// content/shaders/part.glsl bends them in the same way.
#pragma once

#include "world/parts/form.h"

enum { SPINNER_TEMPLATES = 4 }; // for each profile, with ever more slices

int spinner_template_for(const Form *form);
// X is the share of the sweep, Y that of the thickness from the inside, and Z that of the width. The faces of
// its two ends have a normal along X. geometry_destroy() it.
Geometry *spinner_template(SpinnerProfile profile, int which);

typedef struct {
    float radius, thickness, width, sweep; // the last in radians
} Morph;

Morph spinner_morph(const Form *form);
// The axis is Z, and the sweep starts at +X.
Vec3 morph_point(Morph morph, Vec3 point);
Vec3 morph_normal(Morph morph, Vec3 point, Vec3 normal);

// Its solid is one convex slice, several times over.
enum { SPINNER_SLICE_POINTS = 24 };
int spinner_slice_count(const Form *form);
int spinner_slice(const Form *form, Vec3 points[SPINNER_SLICE_POINTS]); // returns how many
Pose spinner_slice_pose(const Form *form, int slice);
