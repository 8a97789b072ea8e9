// render/targets.h: the pictures that one frame passes through. Each is made when it is first asked for.
#pragma once

#include "render/gl.h"
#include "render/graphics.h"

enum { BLOOM_LEVELS = 6 };

typedef enum {
    TARGET_DEPTH,
    TARGET_NORMAL,
    TARGET_ALBEDO, // its framebuffer has those two as well
    TARGET_RAW_AMBIENT,
    TARGET_AMBIENT,
    TARGET_LIGHT, // linear, unbounded. Its framebuffer has the depth
    TARGET_LIGHT_COPY,
    TARGET_RAW_BOUNCE,
    TARGET_BOUNCE,
    TARGET_CLOUDS,
    TARGET_LAYERS,
    TARGET_BLOOM,
    TARGET_TONED = TARGET_BLOOM + BLOOM_LEVELS, // sRGB
    TARGET_SMOOTHED,
    TARGET_HISTORY, // two, at the screen's size
    TARGET_COUNT = TARGET_HISTORY + 2,
} Target;

// All zero is empty.
typedef struct {
    int size[2], screen_size[2];
    int ambient_step; // pixels across each texel of the ambient pictures
    Canvas canvases[TARGET_COUNT];
} Targets;

// Returns whether they had other sizes, and so are blank.
bool targets_resize(Targets *targets, int width, int height, const Graphics *graphics);
const Canvas *targets_get(Targets *targets, Target target);
void targets_destroy(Targets *targets);
