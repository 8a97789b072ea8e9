// net/squeeze.h: compression. Private to net.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

typedef enum { SQUEEZE_QUICKLY = 1, SQUEEZE_WELL = 6 } Effort;

// Both append to `out`. Each part gets statistics of its own, so keep unlike data in different ones.
void squeeze(const Bytes *parts, size_t count, Effort effort, Buffer *out);
// Memory grows with what really comes out, up to `limit` bytes.
MUST_USE Err unsqueeze(Bytes bytes, size_t limit, Buffer *out, Error *error);
