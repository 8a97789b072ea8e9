// render/lamp_grid.h: divides the view into cells, and lists the lamps that reach each for lamps.glsl.
#pragma once

#include "render/emitters.h"
#include "render/gl.h"
#include "render/lamp_shadows.h"

enum { LAMP_CELLS_ACROSS = 40, LAMP_CELLS_UP = 22 }; // as in lamp_cells.glsl
enum { MOST_LAMPS_IN_A_CELL = 96 };                  // the nearest to the eye

// All zero is empty.
typedef struct {
    GLuint buffers[2], textures[2];
    LampList shown; // as from lamps_for_view()
} LampGrid;

void lamp_grid_bind(LampGrid *grid, const View *view, const LampShadows *shadows);
void lamp_grid_destroy(LampGrid *grid);
