// formats/refusals.h: what readers of every format refuse in the same words.
#pragma once

#include "base/error.h"

#include <stdint.h>

// ERR_UNSUPPORTED if a format of Brickyard's own has a later version than this release writes.
MUST_USE Err format_check_version(uint64_t version, uint64_t newest, Error *error);
