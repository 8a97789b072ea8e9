// formats/drops.h: how a writer says what its format could not hold, and a reader what was amiss.
#pragma once

#include "formats/save.h"

// Adds a line such as "the colour of 2 bricks", giving `noun` an s unless the count is 1. Does nothing for a
// count of zero, or when `drops` is NULL.
void drop_count(DropList *drops, const char *before, uint64_t count, const char *noun, const char *after);

// Adds one printable line to the report's warnings.
void load_report_warn(LoadReport *report, const char *format, ...) PRINTF_LIKE(2, 3);
