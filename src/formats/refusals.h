// formats/refusals.h: what readers of every format refuse in the same words.
#pragma once

#include "base/error.h"

#include <stdint.h>

// ERR_UNSUPPORTED if a format of Brickyard's own has a later version than this release writes.
MUST_USE Err format_check_version(uint64_t version, uint64_t newest, Error *error);
// ERR_LIMIT if reading a file would need more than there is. Both are bytes, and a `limit` of zero is none.
MUST_USE Err format_check_memory(uint64_t needed, uint64_t limit, Error *error);
