// bench/frames.h: times the renderer's frames.
#pragma once

#include "bench/bench.h"
#include "render/renderer.h"

enum { FRAME_WIDTH = 1280, FRAME_HEIGHT = 720 };

// With the preset for its driver, but at full size, and with smoothing that needs no earlier frames.
MUST_USE Err frames_create_renderer(Jobs *jobs, Renderer **out, Error *error);
// The median, in milliseconds. The camera turns toward the frame's own, and the last frame is that one.
// Meshes and shadow maps last while it only turns, so they are made first.
double frames_time(Renderer *renderer, const World *world, const Frame *last);
