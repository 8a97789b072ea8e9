// base/format_version.h: how every format of Brickyard's own refuses a file from a later release.
#pragma once

#include "base/error.h"

#include <inttypes.h>

// ERR_UNSUPPORTED if the version is later than this release writes.
static inline MUST_USE Err format_check_version(uint64_t version, uint64_t newest, Error *error)
{
    if (version > newest)
        return error_set(error, ERR_UNSUPPORTED,
                         "format version %" PRIu64 ": a newer version of Brickyard wrote it", version);
    return ERR_NONE;
}
