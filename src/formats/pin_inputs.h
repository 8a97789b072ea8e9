// formats/pin_inputs.h: reads a text file with a line for each tick, and in it a 0 or 1 for each pin.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

typedef struct {
    Buffer bits; // a byte for each, tick after tick
    size_t ticks;
} PinInputs;

// Blanks, blank lines and what follows a # are passed over. Errors begin with the line, and leave `out`
// empty.
MUST_USE Err pin_inputs_read(Bytes bytes, size_t pin_count, PinInputs *out, Error *error);
