// base/integer.h: integer points and boxes.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef union {
    struct {
        int32_t x, y, z;
    };
    int32_t axis[3];
} Int3;

// The space from `min` to `max`. It is empty when min > max; min == max is a flat box.
typedef struct {
    Int3 min, max;
} Box;

static inline int32_t int_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t int_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t int_clamp(int32_t value, int32_t least, int32_t most)
{
    return int_min(int_max(value, least), most);
}

// Rounds toward minus infinity; `divisor` is positive.
static inline int32_t int_floor_div(int32_t value, int32_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

// Both are positive.
static inline int32_t int_ceil_div(int32_t value, int32_t divisor)
{
    return (value + divisor - 1) / divisor;
}

static inline Int3 int3(int32_t x, int32_t y, int32_t z)
{
    return (Int3){{x, y, z}};
}

static inline Int3 int3_add(Int3 a, Int3 b)
{
    return int3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline Int3 int3_sub(Int3 a, Int3 b)
{
    return int3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline Int3 int3_scale(Int3 a, int32_t factor)
{
    return int3(a.x * factor, a.y * factor, a.z * factor);
}

static inline Int3 int3_min(Int3 a, Int3 b)
{
    return int3(int_min(a.x, b.x), int_min(a.y, b.y), int_min(a.z, b.z));
}

static inline Int3 int3_max(Int3 a, Int3 b)
{
    return int3(int_max(a.x, b.x), int_max(a.y, b.y), int_max(a.z, b.z));
}

static inline bool int3_equal(Int3 a, Int3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// A map key that is distinct for points within 2^20 of the origin.
static inline uint64_t int3_key(Int3 a)
{
    const uint64_t mask = (1U << 21) - 1;
    return ((uint32_t)a.x & mask) | ((uint32_t)a.y & mask) << 21 | ((uint32_t)a.z & mask) << 42;
}

static inline Box box_empty(void)
{
    return (Box){int3(INT32_MAX, INT32_MAX, INT32_MAX), int3(INT32_MIN, INT32_MIN, INT32_MIN)};
}

static inline bool box_is_empty(Box box)
{
    return box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z;
}

static inline Box box_around(Int3 centre, Int3 half)
{
    return (Box){int3_sub(centre, half), int3_add(centre, half)};
}

static inline Box box_grow(Box box, int32_t margin)
{
    const Int3 by = int3(margin, margin, margin);
    return (Box){int3_sub(box.min, by), int3_add(box.max, by)};
}

static inline Box box_union(Box a, Box b)
{
    return (Box){int3_min(a.min, b.min), int3_max(a.max, b.max)};
}

static inline bool box_equal(Box a, Box b)
{
    return int3_equal(a.min, b.min) && int3_equal(a.max, b.max);
}

// True when they share at least a point.
static inline bool box_touches(Box a, Box b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

// True when they share more than a face.
static inline bool box_overlaps(Box a, Box b)
{
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y &&
           a.min.z < b.max.z && b.min.z < a.max.z;
}
