// render/quad.h: the 16 bytes that stand for a face on the GPU. content/shaders/quad.glsl reads them.
#pragma once

#include "world/brick.h"

#include <stddef.h>

typedef enum {
    QUAD_BOX,   // a rectangle along the grid's axes, whole in its record
    QUAD_MODEL, // a face of the model table, placed and turned
    QUAD_PART,  // a face of a free-form part: see render/part_quad.h
    QUAD_FORMAT_COUNT,
} QuadFormat;

// Drawn like a material, for previews.
enum { LOOK_GHOST = MATERIAL_BUILT_IN_COUNT };

typedef struct {
    Rgb root;       // the square root of linear light, which is nearly as even as sRGB and cheaper to undo
    uint8_t finish; // bits 0-2: material or LOOK_GHOST; 3-6: intensity
} Paint;

typedef struct {
    uint16_t position[3]; // from the mesh's origin: a box quad's least corner, or a model's centre
    union {
        // Along the axis after the side's, and the one after that.
        uint16_t size[2];
        // Bits 0-23: the face's row in the model table; 24-31: its shade.
        uint16_t face_halves[2];
    };
    // Bits 0-4: a box quad's Side, or a model's Orientation; 5-6: Surface; 7-10: bevelled edges.
    uint16_t style;
    Paint paint;
} Quad;

_Static_assert(sizeof(Quad) == 16, "a quad is one texel");

static inline uint16_t quad_style(unsigned turn, unsigned surface, unsigned bevels)
{
    return (uint16_t)(turn | surface << 5 | bevels << 7);
}

static inline size_t quad_row(const Quad *quad)
{
    return quad->face_halves[0] | (size_t)(quad->face_halves[1] & 0xff) << 16;
}

// Turns a colour byte, sRGB in the first row and linear in the second, into a Paint's.
typedef struct {
    uint8_t roots[2][256];
} PaintTable;

PaintTable paint_table_make(void);
Paint paint_of(const PaintTable *table, const Traits *traits);
