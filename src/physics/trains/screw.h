// physics/trains/screw.h: rigid motions, momenta and inertia about one common origin, so that they just add.
#pragma once

#include "base/precise.h"
#include "physics/colliders.h"

// A spin, and the velocity that goes with it at the origin. Or an angular momentum about that, and a linear
// one.
typedef struct {
    Precise angular, linear;
} Screw;

static inline Screw screw_add_scaled(Screw a, Screw b, double factor)
{
    return (Screw){precise_add_scaled(a.angular, b.angular, factor),
                   precise_add_scaled(a.linear, b.linear, factor)};
}

// Of a motion and a momentum.
static inline double screw_dot(Screw a, Screw b)
{
    return precise_dot(a.angular, b.angular) + precise_dot(a.linear, b.linear);
}

static inline Screw screw_through(Precise point, Precise velocity, Precise spin)
{
    return (Screw){spin, precise_add(velocity, precise_cross(point, spin))};
}

static inline Precise screw_velocity_at(Screw motion, Precise point)
{
    return precise_add(motion.linear, precise_cross(motion.angular, point));
}

typedef struct {
    Precise columns[3];
} Tensor;

static inline Precise tensor_apply(const Tensor *tensor, Precise v)
{
    return precise_add_scaled(
        precise_add_scaled(precise_scale(tensor->columns[0], v.x), tensor->columns[1], v.y),
        tensor->columns[2], v.z);
}

static inline Precise tensor_solve(const Tensor *tensor, Precise v)
{
    const Precise *c = tensor->columns;
    const Precise x = {{precise_dot(v, precise_cross(c[1], c[2])), precise_dot(v, precise_cross(c[2], c[0])),
                        precise_dot(v, precise_cross(c[0], c[1]))}};
    return precise_scale(x, 1 / precise_dot(c[0], precise_cross(c[1], c[2])));
}

// With the inertia of that mass at that point added.
static inline Tensor tensor_shifted(Tensor tensor, double kilograms, Precise point)
{
    for (int i = 0; i < 3; i++) {
        tensor.columns[i] = precise_add_scaled(tensor.columns[i], point, -kilograms * point.axis[i]);
        tensor.columns[i].axis[i] += kilograms * precise_dot(point, point);
    }
    return tensor;
}

typedef struct {
    double kilograms;
    Precise moment; // those, times their centre
    Tensor tensor;
} Inertia;

static inline Inertia inertia_of(Mass mass)
{
    const Vec3 *c = mass.inertia.columns;
    // Rounding leaves the floats a little lopsided.
    const Tensor own = {{{{c[0].x, c[0].y, c[0].z}}, {{c[0].y, c[1].y, c[1].z}}, {{c[0].z, c[1].z, c[2].z}}}};
    return (Inertia){mass.kilograms, precise_scale(precise_of(mass.centre), mass.kilograms),
                     tensor_shifted(own, mass.kilograms, precise_of(mass.centre))};
}

static inline void inertia_add(Inertia *sum, const Inertia *more)
{
    sum->kilograms += more->kilograms;
    sum->moment = precise_add(sum->moment, more->moment);
    for (int i = 0; i < 3; i++)
        sum->tensor.columns[i] = precise_add(sum->tensor.columns[i], more->tensor.columns[i]);
}

static inline Precise inertia_centre(const Inertia *inertia)
{
    return precise_scale(inertia->moment, 1 / inertia->kilograms);
}

static inline Screw inertia_momentum(const Inertia *inertia, Screw motion)
{
    return (Screw){precise_add(tensor_apply(&inertia->tensor, motion.angular),
                               precise_cross(inertia->moment, motion.linear)),
                   precise_add_scaled(precise_cross(motion.angular, inertia->moment), motion.linear,
                                      inertia->kilograms)};
}

// The motion that has that momentum.
static inline Screw inertia_motion(const Inertia *inertia, Screw momentum)
{
    const Precise centre = inertia_centre(inertia);
    const Tensor central = tensor_shifted(inertia->tensor, -inertia->kilograms, centre);
    return screw_through(
        centre, precise_scale(momentum.linear, 1 / inertia->kilograms),
        tensor_solve(&central, precise_sub(momentum.angular, precise_cross(centre, momentum.linear))));
}
