// client/figure_props.h: a posed figure in its outfit, with its tool, as things to draw.
#pragma once

#include "client/figure.h"
#include "render/renderer.h"

// The outfit is sound. From further away, in units, it has fewer details.
void figure_add_props(const Figure *figure, const PlayerState *state, const Looks *looks, float distance,
                      PropList *out);
