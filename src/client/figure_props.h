// client/figure_props.h: a posed figure in its outfit, with its tool, as things to draw.
#pragma once

#include "client/figure.h"
#include "render/renderer.h"

// The outfit is sound. From further away, in units, it has fewer details.
void figure_add_props(const Figure *figure, const PlayerState *state, const Looks *looks, float distance,
                      PropList *out);

#define WEAPON_SCALE 0.33F // larger than life, as a toy's are

// Bits that are on no figure.
typedef struct {
    Pose pose;
    float scale;          // units for each of theirs
    const Outfit *outfit; // NULL if none of them is dyed
    bool is_ghost;
} Mounting;
void bits_add_props(const FigureBit *bits, const Mounting *mounting, PropList *out);
Bounds bits_bounds(const FigureBit *bits);
Vec3 bits_tip(const FigureBit *bits); // the middle of the foremost one's front
