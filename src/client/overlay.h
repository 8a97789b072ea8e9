// client/overlay.h: draws the interface's quads with OpenGL. Call it where the context is current.
#pragma once

#include "ui/ui.h"

typedef struct Overlay Overlay;

MUST_USE Err overlay_create(Overlay **out, Error *error);
void overlay_destroy(Overlay *overlay);

// Copies the quads, and what is new in the atlas. The Ui is then free for its next pass.
void overlay_take(Overlay *overlay, Ui *ui);
// Over whatever the bound framebuffer holds.
void overlay_draw(const Overlay *overlay, int width, int height);
unsigned overlay_atlas(const Overlay *overlay); // its texture
