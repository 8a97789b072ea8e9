// formats/tree/packed.h: the content of one file as both containers store it: hashed, and perhaps compressed.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

typedef struct {
    uint8_t bytes[32];
} Digest;

Digest digest_of(Bytes bytes); // BLAKE3
bool digest_equal(const Digest *a, const Digest *b);

typedef enum { PACKING_STORED, PACKING_ZSTD } Packing;

// All zero is no file. packed_free() it.
typedef struct {
    int64_t packing, size; // as claimed, so not yet checked; the size is that of the content
    Digest digest;
    Buffer data;
} Packed;

Packed packed_create(Bytes content);
void packed_free(Packed *packed);

// Refuses sizes and methods that cannot be right, without allocating.
MUST_USE Err packed_check(const Packed *packed, Error *error);
// Checks the size and the hash. From then on it is stored: `data` is the content.
MUST_USE Err packed_unpack(Packed *packed, Error *error);
