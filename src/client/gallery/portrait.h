// client/gallery/portrait.h: the thumbnail of something that is to be published.
#pragma once

#include "formats/exhibit.h"
#include "render/renderer.h"

// A build is drawn as it stands, so settle it first. `png` starts empty, and stays so if there is nothing to
// draw.
void portrait_draw(Renderer *renderer, const Exhibit *exhibit, Buffer *png);
