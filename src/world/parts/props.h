// world/parts/props.h: the furniture and ornaments that come with the game. Pure.
#pragma once

#include "world/shape.h"

enum { STOCK_PROP_NONE = -1 };

int stock_prop_count(void);
int stock_prop_find(const char *name);
const char *stock_prop_name(int index);  // in saves: never renamed
const char *stock_prop_title(int index); // not yet translated
Rgb stock_prop_color(int index);         // that suits what of it takes paint
const char *stock_prop_surface(int index);
// At a scale of 100, standing on the origin and facing +X. geometry_destroy() it.
Geometry *stock_prop_faces(int index);
Int3 stock_prop_size(int index);
