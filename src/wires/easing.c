#include "wires/easing.h"

#include <math.h>

// Of a dropped ball that bounces back to a quarter of its height each time.
static double fall(double time)
{
    double at = 2.75 * time, width = 1;
    while (at > width && width > 0.2) {
        at -= 1.5 * width;
        width /= 2;
    }
    return 1 - width * width + at * at;
}

static double ease_in(int64_t curve, double t)
{
    const double overshoot = 1.70158; // a tenth, at the most
    if (t <= 0 || t >= 1)
        return t;
    switch (curve) {
    case EASING_SINE:
        return 1 - cos(t * M_PI_2);
    case EASING_QUAD:
    case EASING_CUBIC:
    case EASING_QUART:
    case EASING_QUINT:
        return pow(t, (double)(curve - EASING_QUAD + 2));
    case EASING_EXPO:
        return exp2(10 * (t - 1));
    case EASING_CIRC:
        return 1 - sqrt(1 - t * t);
    case EASING_BACK:
        return t * t * ((overshoot + 1) * t - overshoot);
    case EASING_ELASTIC:
        return exp2(10 * (t - 1)) * cos((t - 1) * 20 * M_PI / 3);
    case EASING_BOUNCE:
        return 1 - fall(1 - t);
    default:
        return t;
    }
}

double ease(int64_t curve, int64_t direction, double fraction)
{
    if (direction == EASE_IN_OUT)
        return fraction < 0.5 ? ease_in(curve, 2 * fraction) / 2 : 1 - ease_in(curve, 2 - 2 * fraction) / 2;
    return direction == EASE_OUT ? 1 - ease_in(curve, 1 - fraction) : ease_in(curve, fraction);
}
