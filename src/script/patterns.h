// script/patterns.h: what a Lua pattern will cost.
#pragma once

#include "base/bytes.h"

typedef enum {
    PATTERN_FIRST,
    PATTERN_EACH,
    PATTERN_REPLACED
} PatternUse; // find() and match(); gmatch(); gsub()

// The steps that Lua's matcher will take, or more than `most`.
int64_t pattern_steps(Bytes text, Bytes pattern, size_t from, PatternUse use, int64_t most, int64_t *matches);
