#include "wires/rotation.h"

#include <math.h>

double parts_dot(const Signal *a, const Signal *b)
{
    double sum = 0;
    for (int i = 0; i < signal_part_count(a->type); i++)
        sum += a->parts[i] * b->parts[i];
    return sum;
}

double parts_length(const Signal *signal)
{
    return sqrt(parts_dot(signal, signal));
}

Signal parts_scaled(const Signal *signal, double factor)
{
    return parts_sum(&(Signal){.type = signal->type}, signal, factor);
}

Signal parts_sum(const Signal *a, const Signal *b, double factor)
{
    Signal sum = {.type = a->type};
    for (int i = 0; i < signal_part_count(a->type); i++)
        sum.parts[i] = a->parts[i] + b->parts[i] * factor;
    return sum;
}

Signal parts_normalized(const Signal *signal)
{
    const double length = parts_length(signal);
    return parts_scaled(signal, length > 0 ? 1 / length : 0);
}

Signal vector_cross(const Signal *a, const Signal *b)
{
    const double *u = a->parts, *v = b->parts;
    return signal_vector(u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]);
}

Signal quat_unit(const Signal *quat)
{
    const Signal unit = parts_normalized(quat);
    return parts_length(&unit) > 0.5 ? unit : signal_parts(SIGNAL_QUAT, 0, 0, 0, 1);
}

Signal turn_about(const Signal *axis, double degrees)
{
    const double half = degrees * RADIANS_PER_DEGREE / 2;
    const Signal unit = parts_normalized(axis), along = parts_scaled(&unit, sin(half));
    return signal_parts(SIGNAL_QUAT, along.parts[0], along.parts[1], along.parts[2],
                        parts_length(&unit) > 0 ? cos(half) : 1);
}

Signal quat_composed(const Signal *a, const Signal *b)
{
    const double *p = a->parts, *q = b->parts;
    Signal result = vector_cross(a, b);
    result.type = SIGNAL_QUAT;
    result.parts[3] = p[3] * q[3];
    for (int i = 0; i < 3; i++) {
        result.parts[i] += p[3] * q[i] + q[3] * p[i];
        result.parts[3] -= p[i] * q[i];
    }
    return result;
}

Signal quat_inverted(const Signal *quat)
{
    Signal inverse = quat_unit(quat);
    for (int i = 0; i < 3; i++)
        inverse.parts[i] = 0 - inverse.parts[i];
    return inverse;
}

Signal quat_of_rotator(const Signal *rotator)
{
    const Signal side = signal_vector(0, -1, 0), up = signal_vector(0, 0, 1), back = signal_vector(-1, 0, 0);
    const Signal pitch = turn_about(&side, rotator->parts[0]), yaw = turn_about(&up, rotator->parts[1]),
                 roll = turn_about(&back, rotator->parts[2]);
    const Signal aimed = quat_composed(&yaw, &pitch);
    return quat_composed(&aimed, &roll);
}

Signal rotator_of_quat(const Signal *quat)
{
    const Signal unit = quat_unit(quat);
    const double x = unit.parts[0], y = unit.parts[1], z = unit.parts[2], w = unit.parts[3],
                 rise = 2 * (z * x - w * y);
    // Straight up or down, yaw and roll turn about one axis, and yaw takes it all.
    const Signal radians =
        fabs(rise) > 1 - 1e-12
            ? signal_parts(SIGNAL_ROTATOR, copysign(M_PI_2, rise), remainder(2 * atan2(z, w), 2 * M_PI), 0, 0)
            : signal_parts(SIGNAL_ROTATOR, asin(rise), atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)),
                           atan2(-2 * (w * x + y * z), 1 - 2 * (x * x + y * y)), 0);
    return parts_scaled(&radians, 1 / RADIANS_PER_DEGREE);
}

Signal quat_blended(const Signal *a, const Signal *b, double fraction, bool takes_short_way)
{
    const Signal from = quat_unit(a), unit = quat_unit(b);
    const Signal to = parts_scaled(&unit, takes_short_way && parts_dot(&from, &unit) < 0 ? -1 : 1);
    const double angle = acos(fmax(fmin(parts_dot(&from, &to), 1), -1));
    const bool is_straight = sin(angle) < 1e-6;
    const Signal part = parts_scaled(&from, is_straight ? 1 - fraction : sin((1 - fraction) * angle));
    const Signal sum = parts_sum(&part, &to, is_straight ? fraction : sin(fraction * angle));
    return quat_unit(&sum);
}

Signal vector_rotated(const Signal *vector, const Signal *quat)
{
    const Signal across = vector_cross(quat, vector), twice = parts_scaled(&across, 2),
                 again = vector_cross(quat, &twice);
    const Signal part = parts_sum(vector, &twice, quat->parts[3]);
    return parts_sum(&part, &again, 1);
}
