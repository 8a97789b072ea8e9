#include "formats/refusals.h"

#include <inttypes.h>

Err format_check_memory(uint64_t needed, uint64_t limit, Error *error)
{
    if (limit && needed > limit)
        return error_set(error, ERR_LIMIT, "it needs more than the %" PRIu64 " MiB of memory that there are",
                         limit >> 20);
    return ERR_NONE;
}
