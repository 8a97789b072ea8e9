// client/darkroom.h: traces a photo on a thread of its own, while the game goes on.
#pragma once

#include "render/photo.h"

enum { DARKROOM_MOST_SAMPLES = 1024 };

typedef struct Darkroom Darkroom;

// On the renderer's thread. It keeps copies of the world and the frame.
Darkroom *darkroom_open(Renderer *renderer, const World *world, const Frame *frame, Lens lens, Jobs *jobs);
void darkroom_close(Darkroom *darkroom); // NULL is fine

void darkroom_set_lens(Darkroom *darkroom, Lens lens);
bool darkroom_has_news(Darkroom *darkroom);

typedef struct {
    LightPicture picture; // it has no pixels until the first is done
    int samples;
    Error failure;
} Print;
const Print *darkroom_latest(Darkroom *darkroom); // it lasts until the next call
