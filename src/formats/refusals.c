#include "formats/refusals.h"

#include <inttypes.h>

Err format_check_version(uint64_t version, uint64_t newest, Error *error)
{
    if (version > newest)
        return error_set(error, ERR_UNSUPPORTED,
                         "format version %" PRIu64 ": a newer version of Brickyard wrote it", version);
    return ERR_NONE;
}
