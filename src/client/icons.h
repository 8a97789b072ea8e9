// client/icons.h: pictures of bricks for the interface, rendered once and kept in its atlas.
#pragma once

#include "client/gallery/portrait.h"
#include "tools/parts/pattern.h"
#include "tools/piece.h"
#include "ui/ui.h"

typedef struct {
    uint64_t key;
    const Shape *shape;
    Int3 half;
    int size;             // pixels
    const Prefab *prefab; // instead of a shape
    const char *file;     // or the name of one in the player's folder
    Pattern pattern;      // or this, if it has a key; or with `is_swatch`, its paint
    bool is_swatch;
} IconOrder;

// All zero is empty.
typedef struct {
    ARRAY(IconOrder) wanted; // asked for in this pass, and not in the atlas yet
    Prefab *sitter;          // whose world is to be given a thumbnail; NULL once it has one
    const Exhibit *model;    // likewise, whose thumbnail goes to the next
    Buffer *models_png;
} Icons;

static inline bool icons_are_wanted(const Icons *icons)
{
    return icons->wanted.count || icons->sitter || icons->model;
}

// Shows the piece in a square, in that colour. If its picture is missing, it is ordered for a later pass.
void icons_show(Icons *icons, Ui *ui, Rect square, const Piece *piece, Rgb color);
// The same for a prefab that has not been loaded. `file` must last until the next pass.
void icons_show_file(Icons *icons, Ui *ui, Rect square, const char *file, uint64_t version);
// These two show their own colours.
void icons_show_pattern(Icons *icons, Ui *ui, Rect square, const Pattern *pattern);
void icons_show_surface(Icons *icons, Ui *ui, Rect square, const char *surface, Rgb color);
// Renders what is wanted, or as much as it can by `deadline`, and at least one. Needs the OpenGL context.
void icons_render(Icons *icons, Renderer *renderer, Atlas *atlas, int64_t deadline);
void icons_free(Icons *icons);

// Makes the lit parts of grey RGBA pixels white and deepens the shadows, so that studs and edges survive
// tinting.
void icon_sharpen_shading(uint8_t *pixels, size_t count);
