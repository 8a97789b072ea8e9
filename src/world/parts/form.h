// world/parts/form.h: a free-form part, as its few parameters. docs/parts.md describes them.
//
// In a world a part is a brick whose asset spells its form, so all that works on bricks works on it. Each
// kind is a row of the table in form.c, from which its spelling, its limits and its JSON follow. All of this
// is pure.
#pragma once

#include "base/error.h"
#include "world/limits.h"
#include "world/shape.h"

enum {
    FORM_NAME_BYTES = 64,
    FORM_MOST_CORNERS = 24,
    FORM_MOST_OPENINGS = 24,
    FORM_MOST_LEAVES = 8, // openings with a door or shutters
    FORM_REACH = 2000,    // units: of any corner from the origin, and of any length
    OPENING_MOST_CORNERS = 16,
    MITRE_UNIT = 1000,
};

typedef enum {
    FORM_WALL,
    FORM_FLOOR,
    FORM_ROOF,
    FORM_STAIRS,
    FORM_CURVED_STAIRS,
    FORM_SPIRAL_STAIRS,
    FORM_SPINNER,
    FORM_PROP,
    FORM_KIND_COUNT
} FormKind;

// Saves hold the numbers of these four.
typedef enum { ROOF_GABLE, ROOF_HIP, ROOF_SHED } RoofStyle;
typedef enum {
    PROFILE_FLAT,
    PROFILE_ROUND,
    PROFILE_DOMED,
    PROFILE_WEDGE,
    PROFILE_BEVELLED,
    PROFILE_COUNT
} SpinnerProfile;
typedef enum { HOLE_RECTANGLE, HOLE_ARCH, HOLE_POLYGON, HOLE_COUNT } Hole;
typedef enum { FILLING_NONE, FILLING_GLASS, FILLING_DOOR, FILLING_SHUTTERS, FILLING_COUNT } Filling;

typedef struct {
    int32_t x, y;
} Int2;

// Its corners are on its part's sheet: along a wall and up, or along the first edge of a floor or roof and to
// the right of that. A rectangle or an arch has two opposite ones, and an arch's crown is at the second's Y.
typedef struct {
    Hole hole;
    Filling filling;
    int32_t leaf;    // of a door or shutters: their number, from 1, by which wires name them. Else zero
    bool is_flipped; // they swing to the other side
    int count;
    Int2 corners[OPENING_MOST_CORNERS];
} Opening;

// What a kind does not list is zero. Lengths are in units, and angles in degrees.
typedef struct {
    FormKind kind;
    char surface[FORM_NAME_BYTES]; // empty: plain
    char prop[FORM_NAME_BYTES];
    Int3 origin;
    int32_t to_x,
        to_y; // from the origin: a wall's or a curved flight's end, or the rim of a spiral's first step
    int32_t height, thickness, width, radius, overhang;
    int32_t mitres[2]; // how far a wall's start and end slide along it, in MITRE_UNITs, for each unit to its
                       // right
    int32_t style, has_gables;
    int32_t angle, start; // a sweep, and where a spinner's begins
    int32_t yaw, pitch, roll, scale;
    Int3 size;   // of a prop at a scale of 100. Its origin is the middle of its base
    Int3 hearth; // where a prop's light and particles come from, at that scale
    int corner_count, opening_count;
    Int2 corners[FORM_MOST_CORNERS]; // from the origin
    Opening openings[FORM_MOST_OPENINGS];
} Form;

typedef struct {
    const char *key;   // in schematics: never renamed. NULL ends a list
    const char *title; // not yet translated
    size_t offset;     // in a Form
    int32_t least, most, preset;
    const char *const *words; // for each of its values; may be NULL
} FormField;

typedef struct {
    const char *key; // in saves: never renamed
    const char *title;
    const char *surface;     // the usual one
    const FormField *fields; // saves hold them in this order
    bool has_corners, has_openings;
} FormType;

const FormType *form_type(FormKind kind);
const FormField *form_field(FormKind kind, const char *key); // NULL when that kind has none
static inline int32_t *form_value(const Form *form, const FormField *field)
{
    return (int32_t *)(void *)((char *)form + field->offset);
}
const char *hole_key(Hole hole);
const char *filling_key(Filling filling);

Form form_preset(FormKind kind);
// Small letters, digits, _ and -, and for what is in a pack, a slash after the pack's name.
bool form_name_is_sound(const char *name);
// Refuses, with the reason, what has no solid or is past a limit. Everything else needs a form that passes.
MUST_USE Err form_check(const Form *form, Error *error);
// A door or shutters get the first free number. A refusal changes nothing.
MUST_USE Err form_add_opening(Form *form, Opening opening, Error *error);

typedef struct {
    char text[LIMIT_NAME_BYTES + 1];
} FormText;

bool asset_is_form(const char *asset); // whether or not this release can read it
MUST_USE Err form_spell(const Form *form, FormText *out, Error *error);
MUST_USE Err form_read(const char *asset, Form *out, Error *error); // and checks it
Form form_of(const Shape *shape);                                   // a part's

int32_t within_half_turn(int32_t degrees); // the same direction, from -179 to 180
Form form_mirrored(const Form *form);      // X is negated. A prop only turns, to face as its image would
void form_turn(Form *form);                // a quarter, from +X toward +Y, about the frame's origin

static inline bool filling_has_leaf(Filling filling)
{
    return filling == FILLING_DOOR || filling == FILLING_SHUTTERS;
}
