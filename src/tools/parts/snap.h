// tools/parts/snap.h: where a point goes that a player aims at: to the corner of a part, to an angle, or to
// the studs.
#pragma once

#include "tools/aim.h"
#include "tools/parts/plan.h"

typedef enum { SNAP_STUDS, SNAP_ANGLES, SNAP_FREE, SNAP_COUNT } Snap;
const char *snap_title(Snap snap);

enum { SNAP_DEGREES = 15 };

typedef struct {
    Int3 point;
    bool is_found, is_on_end;
    int32_t yaw; // of the wall that it is on, in degrees; else zero
} Snapped;

static inline int32_t round_to(float value, int32_t step)
{
    return step * (int32_t)lroundf(value / (float)step);
}

// On the surface that is aimed at. A wall gives its foot or its top.
Snapped snap_first(const World *world, const Aim *aim, Snap snap);
// Level with `from`, which angles are measured at. The ray is in that grid's frame. Corners at `ignored` do
// not count; it may be NULL, as may `aim`.
Snapped snap_next(const World *world, GridId grid, const Aim *aim, Ray ray, Snap snap, Int3 from,
                  const Int3 *ignored);
bool ray_meets_plane(Ray ray, Vec3 point, Vec3 normal, Vec3 *out); // within a tool's reach
