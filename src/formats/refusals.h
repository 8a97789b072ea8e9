// formats/refusals.h: what readers of every format refuse in the same words.
#pragma once

#include "base/format_version.h"

#include <stdint.h>

// ERR_LIMIT if reading a file would need more than there is. Both are bytes, and a `limit` of zero is none.
MUST_USE Err format_check_memory(uint64_t needed, uint64_t limit, Error *error);
