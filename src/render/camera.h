// render/camera.h: where a picture is taken from.
#pragma once

#include "base/vector.h"

#include <stddef.h>

typedef struct {
    double position[3];  // doubles, because everything is drawn relative to it
    float yaw, pitch;    // radians, as direction_of() takes them
    float field_of_view; // radians, from top to bottom
    float plan_height;   // zero: perspective. Otherwise parallel projection, showing this many units
} Camera;

Camera camera_at(Vec3 position, float yaw, float pitch); // with the usual field of view

static inline Vec3 camera_eye(const Camera *camera)
{
    return vec3((float)camera->position[0], (float)camera->position[1], (float)camera->position[2]);
}

#define CAMERA_FRAMING_YAW radians(-128) // the sun lights the sides that this sees

// From above, filling the picture with these parts. `aspect` is width over height.
Camera camera_framing(const Bounds *parts, size_t count, float aspect, float yaw);
// A map: straight down, with +X to the right and +Y downward.
Camera camera_above(Bounds bounds, float aspect);

typedef struct {
    Vec3 right, up, forward;
} Axes;

Axes axes_of(float yaw, float pitch);
