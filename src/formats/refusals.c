#include "formats/refusals.h"

#include <inttypes.h>

Err format_check_version(uint64_t version, uint64_t newest, Error *error)
{
    if (version > newest)
        return error_set(error, ERR_UNSUPPORTED,
                         "format version %" PRIu64 ": a newer version of Brickyard wrote it", version);
    return ERR_NONE;
}

Err format_check_memory(uint64_t needed, uint64_t limit, Error *error)
{
    if (limit && needed > limit)
        return error_set(error, ERR_LIMIT, "it needs more than the %" PRIu64 " MiB of memory that there are",
                         limit >> 20);
    return ERR_NONE;
}
