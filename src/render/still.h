// render/still.h: single pictures of a world.
#pragma once

#include "base/progress.h"
#include "render/photo.h"

enum { STILL_MAX_SIZE = 8192 }; // pixels on a side

// Frames the build above the ground. A few bricks far from the rest may be left outside.
Camera still_framing(const World *world, float aspect, float yaw);

typedef struct {
    Frame frame; // its size, camera, environment and overlays
    Graphics graphics;
    int samples; // of a photo; zero: it is rasterised
    Lens lens;
    Jobs *jobs;
    Progress progress;
} StillOrder;

// Waits for every mesh and shadow. Small pictures that are no photos are drawn at twice the size and shrunk.
// `light` may be NULL.
MUST_USE Err still_take(Renderer *renderer, const World *world, const StillOrder *order, Picture *picture,
                        LightPicture *light, Error *error);
