// formats/brs.h: .brs, the older save format: one grid of bit-packed bricks.
#pragma once

#include "formats/save.h"

#define BRS_MAGIC "BRS"

// Reads versions 1 to 14. Components get today's names and fields. `options` and `report` may be NULL.
MUST_USE Err brs_read(Bytes file, const LoadOptions *options, World **out, LoadReport *report, Error *error);

// Appends a file of version 10. A moving grid joins the main one if it lies on its lattice. What does not
// fit is listed in `options->drops`. `options` may be NULL.
MUST_USE Err brs_write(const World *world, const WriteOptions *options, Buffer *out, Error *error);
