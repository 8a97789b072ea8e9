// brickyard-server/input.h: cuts standard input into lines, without ever waiting for it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { INPUT_LINE_BYTES = 4096 };

// All zero to begin with.
typedef struct {
    char bytes[INPUT_LINE_BYTES + 1]; // read, and not yet taken
    size_t count;
    bool is_skipping; // the rest of a line that is too long
    bool has_ended;
} Input;

typedef enum {
    INPUT_NOTHING,  // for now, or for ever
    INPUT_LINE,     // in UTF-8, with no line end or byte-order mark. It may be blank. The caller frees it
    INPUT_TOO_LONG, // a line was left out
    INPUT_NOT_TEXT, // the same
} InputResult;

InputResult input_next(Input *input, char **line);
