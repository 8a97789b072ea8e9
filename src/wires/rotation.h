// wires/rotation.h: vectors and rotations in a wire's doubles. Yaw takes +X toward +Y, and pitch takes it up.
#pragma once

#include "wires/signal.h"

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

double parts_dot(const Signal *a, const Signal *b); // of as many parts as the first has
double parts_length(const Signal *signal);
Signal parts_scaled(const Signal *signal, double factor);
Signal parts_sum(const Signal *a, const Signal *b, double factor); // a + b * factor
Signal parts_normalized(const Signal *signal);                     // zero stays zero
Signal vector_cross(const Signal *a, const Signal *b);

Signal quat_of_rotator(const Signal *rotator);
Signal rotator_of_quat(const Signal *quat);
Signal turn_about(const Signal *axis, double degrees);
Signal quat_unit(const Signal *quat);                   // zero becomes no turn
Signal quat_composed(const Signal *a, const Signal *b); // the second turns first
Signal quat_inverted(const Signal *quat);
Signal quat_blended(const Signal *a, const Signal *b, double fraction, bool takes_short_way);
Signal vector_rotated(const Signal *vector, const Signal *quat);
