// world/gears.h: the parts of a drivetrain, and where two of them mesh.
//
// All teeth are of one size. A round part turns about its Z, and a rack's teeth are on its top, along X.
#pragma once

#include "base/vector.h"

#define TEETH_PER_RADIUS 1.6F
#define RACK_PITCH \
    4.0F // units a tooth: 2% more than on a gear, so that racks laid end to end keep their step
// In teeth from +X. With it, gears that are placed side by side, and turned alike, already interlock.
#define FIRST_TOOTH 0.25F

typedef enum {
    GEAR_NONE,
    GEAR_SPUR,
    GEAR_BEVEL,
    GEAR_CROWN,
    GEAR_RING,
    GEAR_RACK,
    GEAR_WORM,
    GEAR_PULLEY,
    GEAR_AXLE,
    GEAR_CV_JOINT,
    GEAR_DIFFERENTIAL,
    GEAR_STEERING_WHEEL,
} GearForm;

typedef struct {
    GearForm form;
    Vec3 half;
    Pose pose;
} Gear;

GearForm gear_form_of(const char *asset);
float gear_radius(GearForm form, float half_width); // of its pitch circle
float gear_teeth(const Gear *gear);                 // that pass in a turn. A worm has one

static inline bool gear_is_toothed(GearForm form)
{
    return form >= GEAR_SPUR && form <= GEAR_WORM;
}

static inline Vec3 gear_axis(const Gear *gear)
{
    return quat_rotate(gear->pose.rotation, vec3(0, 0, 1));
}

// Where teeth, or a belt, take hold of a part.
typedef struct {
    Vec3 point, tangent;
    Vec3 lead;   // of a worm: how far its thread goes for each radian, along its axis
    float phase; // teeth from the point to the middle of one, along the tangent
} Bite;

bool gear_forms_mesh(GearForm a, GearForm b);
// Whether they mesh where they stand. Both bites then have one tangent, and their teeth interlock if their
// phases differ by a half.
bool gears_mesh(const Gear *a, const Gear *b, Bite out[2]);
// Whether a belt fits on those pulleys. It runs between the bites, and `side`, 1 or -1, picks one of its
// runs.
bool belt_run(const Gear *a, const Gear *b, bool is_crossed, float side, Bite out[2]);
