// game/village/plot.h: puts parts into a world that is being built. What does not fit is a bug, and aborts.
#pragma once

#include "base/hash.h"
#include "world/builder.h"
#include "world/parts/pack.h"

// Points are given in its own frame, which is turned by `yaw` degrees about `origin`.
typedef struct {
    Builder *builder;
    const Pack *compositions; // the game's
    Random random;
    Int3 origin;
    int32_t yaw;
} Plot;

Form plot_wall(const Plot *plot, Int2 from, Int2 to, int32_t z);
Form plot_polygon(const Plot *plot, FormKind kind, const Int2 *corners, int count, int32_t z);
void form_set_surface(Form *form, const char *surface);
// Unless it would not fit.
void form_try_opening(Form *form, Hole hole, Filling filling, Int2 from, Int2 to);

// The colour is sRGB. Zero: the one that suits its surface.
BrickId plot_add(Plot *plot, const Form *form, uint32_t color);
// With the components of the composition of that name, if there is one.
void plot_add_prop(Plot *plot, const char *name, Int3 at, int32_t yaw);
BrickId plot_add_walls(Plot *plot, Form *walls, size_t count,
                       uint32_t color); // a mitred ring. Returns the last
