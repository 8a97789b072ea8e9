// tools/paint.h: a colour with a material, and the edits that give it to bricks.
#pragma once

#include "tools/palettes.h"
#include "world/edit.h"
#include "world/parts/form.h"

typedef struct {
    Rgb color;
    bool is_linear; // picked from a brick that stores it so, and kept exact
    MaterialId material;
    uint8_t intensity;
    bool has_surface; // else a part keeps its own
    char surface[FORM_NAME_BYTES];
} Paint;

Rgb paint_srgb(Paint paint);
Paint paint_of_brick(const Catalog *catalog, const Brick *brick);
Traits paint_onto(Paint paint, Traits traits);
void paint_brick(Paint paint, Catalog *catalog, BrickId id, Brick brick,
                 Edit *edit); // appends nothing if it has that paint
// Paints the brick, and all of its paint that it touches, and so on.
MUST_USE Err paint_fill(Paint paint, const World *world, BrickId start, Edit *edit, Error *error);
