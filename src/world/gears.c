#include "world/gears.h"

#include "base/memory.h"
#include "base/text.h"

#define MOST_GAP 1.0F      // units between two pitch lines: about the height of a tooth above one
#define LEAST_OVERLAP 0.5F // of their faces
#define PARALLEL 0.98F     // the least cosine
#define MOST_BELT_SKEW 0.1F

GearForm gear_form_of(const char *asset)
{
    static const char *const starts[] = {
        [GEAR_SPUR] = "B_Gear_Spur",
        [GEAR_BEVEL] = "B_Gear_Bevel",
        [GEAR_CROWN] = "B_Gear_Crown",
        [GEAR_RING] = "B_Gear_Ring",
        [GEAR_RACK] = "PB_Gear_Rack",
        [GEAR_WORM] = "B_Gear_Worm",
        [GEAR_PULLEY] = "B_Gear_Pulley",
        [GEAR_AXLE] = "PB_Gear_Axle",
        [GEAR_CV_JOINT] = "B_Gear_CVJoint",
        [GEAR_DIFFERENTIAL] = "B_Gear_Differential",
        [GEAR_STEERING_WHEEL] = "B_Gear_SteeringWheel",
    };
    for (size_t form = GEAR_SPUR; form < COUNT_OF(starts); form++)
        if (text_starts_with(asset, starts[form]))
            return (GearForm)form;
    return GEAR_NONE;
}

float gear_radius(GearForm form, float half_width)
{
    return float_max(half_width - (form == GEAR_RING                          ? 5.0F
                                   : form == GEAR_BEVEL || form == GEAR_CROWN ? 2.0F
                                                                              : 1.0F),
                     1);
}

float gear_teeth(const Gear *gear)
{
    return gear->form == GEAR_WORM ? 1 : roundf(TEETH_PER_RADIUS * gear_radius(gear->form, gear->half.x));
}

bool gear_forms_mesh(GearForm a, GearForm b)
{
    return gear_is_toothed(a) && gear_is_toothed(b) &&
           (a == GEAR_BEVEL || b == GEAR_BEVEL ? a == b : a == GEAR_SPUR || b == GEAR_SPUR);
}

// The teeth that are nearest to something.
typedef struct {
    Bite bite;
    Vec3 outward;     // the way that they point
    float half_width; // across that and the tangent
} Teeth;

// Of a rack's or a worm's line, the point that is nearest to another. The centre of any other part.
static Vec3 middle_near(const Gear *gear, Vec3 point)
{
    const Vec3 local = pose_unapply(gear->pose, point), half = gear->half;
    return pose_apply(gear->pose,
                      gear->form == GEAR_RACK   ? vec3(float_clamp(local.x, -half.x, half.x), 0, half.z - 1)
                      : gear->form == GEAR_WORM ? vec3(0, 0, float_clamp(local.z, -half.z, half.z))
                                                : vec3(0, 0, 0));
}

// All in the gear's frame.
static Teeth own_teeth_toward(const Gear *gear, Vec3 middle, Vec3 way)
{
    const Vec3 up = vec3(0, 0, 1), radial = vec3_normalize(vec3(way.x, way.y, 0));
    if (gear->form == GEAR_RACK)
        return (Teeth){{middle, vec3(1, 0, 0), .phase = 0.5F - (middle.x + gear->half.x) / RACK_PITCH},
                       up,
                       gear->half.y};
    const float turns = atan2f(radial.y, radial.x) / (2 * PI);
    const Vec3 point = vec3_add_scaled(middle, radial, gear_radius(gear->form, gear->half.x));
    if (gear->form == GEAR_WORM)
        return (Teeth){
            {point, up, vec3(0, 0, RACK_PITCH / (2 * PI)), turns - middle.z / RACK_PITCH}, radial, 0};
    Teeth teeth = {{point, vec3_cross(up, radial), .phase = FIRST_TOOTH - turns * gear_teeth(gear)},
                   radial,
                   gear->half.z};
    if (gear->form == GEAR_RING) {
        teeth.outward = vec3_scale(radial, -1);
    } else if (gear->form == GEAR_CROWN) {
        teeth.bite.point.z = gear->half.z - 1;
        teeth.outward = up;
    } else if (gear->form == GEAR_BEVEL) {
        teeth.outward = vec3_normalize(vec3_add(radial, up));
        teeth.half_width = 0;
    }
    return teeth;
}

static Teeth teeth_toward(const Gear *gear, const Gear *other)
{
    const Quat turn = gear->pose.rotation;
    const Vec3 middle = middle_near(gear, other->pose.position),
               way = vec3_scale(vec3_sub(middle_near(other, gear->pose.position), middle),
                                other->form == GEAR_RING ? -1 : 1);
    Teeth teeth =
        own_teeth_toward(gear, pose_unapply(gear->pose, middle), quat_rotate(quat_inverse(turn), way));
    teeth.bite = (Bite){pose_apply(gear->pose, teeth.bite.point), quat_rotate(turn, teeth.bite.tangent),
                        quat_rotate(turn, teeth.bite.lead), teeth.bite.phase};
    teeth.outward = quat_rotate(turn, teeth.outward);
    return teeth;
}

bool gears_mesh(const Gear *a, const Gear *b, Bite out[2])
{
    if (!gear_forms_mesh(a->form, b->form))
        return false;
    const Teeth first = teeth_toward(a, b), second = teeth_toward(b, a);
    const float alike = vec3_dot(first.bite.tangent, second.bite.tangent);
    if (fabsf(alike) < PARALLEL || vec3_dot(first.outward, second.outward) > -PARALLEL)
        return false;
    const Vec3 across = vec3_cross(first.outward, first.bite.tangent),
               gap = vec3_sub(second.bite.point, first.bite.point);
    const float aside = vec3_dot(gap, across);
    out[0] = first.bite;
    out[1] = second.bite;
    out[1].tangent = vec3_scale(second.bite.tangent, copysignf(1, alike));
    out[1].phase *= copysignf(1, alike);
    return fabsf(aside) <= float_max(first.half_width + second.half_width - LEAST_OVERLAP, MOST_GAP) &&
           vec3_length(vec3_add_scaled(gap, across, -aside)) <= MOST_GAP - 0.05F;
}

bool belt_run(const Gear *a, const Gear *b, bool is_crossed, float side, Bite out[2])
{
    const Vec3 axis = gear_axis(a), between = vec3_sub(b->pose.position, a->pose.position);
    const float skew = vec3_dot(between, axis), first = gear_radius(a->form, a->half.x),
                second = gear_radius(b->form, b->half.x) * (is_crossed ? -1.0F : 1.0F);
    const Vec3 level = vec3_add_scaled(between, axis, -skew);
    const float distance = vec3_length(level);
    if (fabsf(vec3_dot(axis, gear_axis(b))) < PARALLEL || distance <= first + fabsf(second) ||
        fabsf(skew) > MOST_GAP + MOST_BELT_SKEW * distance)
        return false;
    const Vec3 along = vec3_scale(level, 1 / distance);
    const float cosine = (first - second) / distance;
    const Vec3 radial = vec3_add_scaled(vec3_scale(along, cosine), vec3_cross(axis, along),
                                        side * sqrtf(1 - cosine * cosine));
    out[0] = (Bite){vec3_add_scaled(a->pose.position, radial, first), .tangent = vec3_cross(axis, radial)};
    out[1] = (Bite){vec3_add_scaled(b->pose.position, radial, second), .tangent = out[0].tangent};
    return true;
}
