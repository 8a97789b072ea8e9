// client/shape_sheet.h: one labelled picture of every shape, made with no display.
#pragma once

#include "render/picture.h"

MUST_USE Err shape_sheet_draw(Picture *out, Error *error);
