// formats/schematic.h: builds as JSON, for people and their scripts. docs/schematics.md describes it.
#pragma once

#include "formats/save.h"

#include <stdio.h>

enum { SCHEMATIC_VERSION = 1, SCHEMATIC_MOST_BYTES = 64 << 20 };

bool schematic_is_likely(Bytes start);
MUST_USE Err schematic_read(Bytes bytes, const LoadOptions *options, World **out, LoadReport *report,
                            Error *error);
MUST_USE Err schematic_write(const World *world, const WriteOptions *options, FILE *out, Error *error);
