// formats/blif.h: reads a BLIF netlist as a prefab of one microchip.
#pragma once

#include "formats/save.h"

// Whether a file that starts so is text that begins with a comment or a command.
bool blif_is_likely(Bytes start);
// Errors begin with the line.
MUST_USE Err blif_read(Bytes bytes, const LoadOptions *options, World **out, LoadReport *report,
                       Error *error);
