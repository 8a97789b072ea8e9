// render/part_quad.h: how a Quad stands for a face of a part. content/shaders/part.glsl reads it.
//
// Its first two `position`s say how many texels further on its record is, and the third is the number of its
// skin. Its `style` has a PartWay in two bits, and then the skin's period. Records follow a mesh's quads, and
// go with it.
#pragma once

#include "render/mesh.h"
#include "world/parts/spinner.h"

typedef enum {
    PART_OWN,    // its record is an OwnFace
    PART_PLACED, // it names a face of the model table, and its record is a PartPlacing that all of the prop's
                 // share
    PART_BENT,   // likewise, of a spinner's template
} PartWay;

enum { PATTERN_STEPS = 8 }; // in a unit

typedef struct {
    struct {
        Vec3 position;
        int8_t normal[3];
        uint8_t outward; // as in a ModelCorner
    } corners[4];
    uint16_t patterns[4][2];
} OwnFace;

typedef struct {
    struct {
        Vec3 axis;
        float origin; // one coordinate of it
    } columns[3];
    Morph morph;
} PartPlacing;

_Static_assert(sizeof(OwnFace) == 5 * sizeof(Quad) && sizeof(PartPlacing) == 4 * sizeof(Quad),
               "records are whole texels");

// As the shader has it, in the mesh's frame, with the pattern in periods. The quad must lie in its mesh, and
// `table` is all that models_take_corners() has given.
ModelCorner part_corner(const Quad *quad, const ModelCorner *table, int corner);
