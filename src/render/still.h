// render/still.h: single pictures of a world.
#pragma once

#include "base/progress.h"
#include "render/picture.h"
#include "render/renderer.h"

enum { STILL_MAX_SIZE = 8192 }; // pixels on a side

// Frames the build above the ground. A few bricks far from the rest may be left outside.
Camera still_framing(const World *world, float aspect, float yaw);

// Waits for every mesh and shadow. Small pictures are drawn at twice the size and shrunk.
Picture still_take(Renderer *renderer, const World *world, const Camera *camera, int width, int height,
                   Progress progress);
