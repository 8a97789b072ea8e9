// render/models.h: the table of every shape in use, at its size, as the mesher and the GPU need it.
//
// Any thread may ask for a model, which lasts as long as the table.
#pragma once

#include "base/bytes.h"
#include "render/skins.h"
#include "world/shape.h"

// One corner of a face, in two texels. content/shaders/quad.vert reads it.
typedef struct {
    Vec3 position;
    int8_t normal[3];
    uint8_t outward;        // two bits an axis: 1 + the sign of the way from the face's middle to this corner
    float edge_distance[2]; // to the two edges that do not meet here
    float pattern[2];       // where it lies among the studs
} ModelCorner;

typedef struct {
    Vec3 normal;
    Bounds bounds;
    Int3 facing;   // the nearest of the 26 directions with components from -1 to 1
    Box rectangle; // its corners, if a box quad can draw it; else empty
    uint8_t side, surface, shade;
    uint8_t bevels;         // as in a Face
    uint8_t bevelled_sides; // of a rectangle: bit s is set if its edge toward Side s is bevelled
    Dress dress;
} ModelFace;

typedef struct {
    Bounds bounds;
    // Zero if it has only full detail. Otherwise it is drawn coarsely once it is small on screen: 1 for
    // shapes of about a stud, 2 for larger ones.
    uint8_t size_class;
    uint32_t face_count[DETAIL_COUNT];
    uint32_t first_row[DETAIL_COUNT]; // in the GPU's table; MODEL_NO_ROW if its faces are all rectangles
    ModelFace *faces[DETAIL_COUNT];
} Model;

#define MODEL_NO_ROW UINT32_MAX

typedef struct Models Models;

Models *models_create(const Packs *packs); // it keeps them. NULL: none
void models_destroy(Models *models);

// Once the table is full, further shapes are drawn as their boxes.
const Model *models_for_shape(Models *models, const Shape *shape, Int3 half);
const Model *models_for_entity(Models *models, const char *type); // NULL if it has no body

// What all props of a name, or all spinners of a template, share. A prop's is NULL if the table is full, or
// its pack missing.
const Model *models_for_prop(Models *models, const char *name);
const Model *models_for_spinner(Models *models, SpinnerProfile profile, int which);
uint32_t models_most_templates(Models *models, Detail detail); // that any one profile has so far
const Packs *models_packs(const Models *models);
Skins *models_skins(const Models *models);

ModelCorner model_corner(const Face *face, Vec3 normal, int index, Vec3 pattern_origin);
Vec3 face_normal(const Face *face);
Int3 facing_of(Vec3 normal); // as in a ModelFace
// Where a point lies on the pattern of a flat face that looks that way: level, and up its slope. On a level
// face, the first runs `along`.
void surface_place(Vec3 normal, Vec3 along, Vec3 point, float out[2]);

// Appends the corners that were added since the last call, four for each row.
void models_take_corners(Models *models, Buffer *out);
