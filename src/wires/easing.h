// wires/easing.h: curves from (0, 0) to (1, 1). Files hold these numbers.
#pragma once

#include <stdint.h>

enum {
    EASING_LINEAR,
    EASING_SINE,
    EASING_QUAD,
    EASING_CUBIC,
    EASING_QUART,
    EASING_QUINT,
    EASING_EXPO,
    EASING_CIRC,
    EASING_BACK,
    EASING_ELASTIC,
    EASING_BOUNCE,
    EASING_COUNT
};
enum { EASE_IN, EASE_OUT, EASE_IN_OUT, EASE_DIRECTION_COUNT };

// Outside 0 to 1 it goes on in a straight line. An unknown curve is linear, and an unknown direction in.
double ease(int64_t curve, int64_t direction, double fraction);
