// formats/brs_pieces.h: the encodings that all parts of a .brs share. For the brs_*.c files only.
#pragma once

#include "base/bits.h"
#include "platform/jobs.h"
#include "world/catalog.h"

// The limit under which an index into a list is stored.
static inline uint32_t brs_range(size_t count)
{
    return count < 2 ? 2 : (uint32_t)count;
}

// A stream over one section. `what` names it in errors.
typedef struct {
    BitReader bits;
    uint8_t *unpacked; // NULL when the bytes are borrowed from the file
    const char *what;
} BrsSection;

// One that would unpack to more than `limit` bytes is refused. free() `out->unpacked` afterwards, also after
// a failure.
MUST_USE Err brs_read_section(Reader *file, const char *what, size_t limit, Jobs *jobs, BrsSection *out,
                              Error *error);
// What there is of one that brs_read_section() has found truncated. No checksum vouches for it.
MUST_USE Err brs_read_cut_section(Reader *file, const char *what, BrsSection *out, Error *error);
MUST_USE Err brs_write_section(Buffer *file, Bytes content, Error *error);

// Fails if the section ended before what has been read from it.
MUST_USE Err brs_check_section(const BrsSection *section, Error *error);
// Reads a list's length, and refuses it if items of `least_bits` each could not fit, or it is past `limit`.
MUST_USE Err brs_read_count(BrsSection *section, size_t least_bits, uint32_t limit, const char *items,
                            uint32_t *out, Error *error);

// As UTF-8, for the caller to free. One that runs past the end is empty, and overruns the reader.
char *brs_read_string(BitReader *bits);
void brs_write_string(BitWriter *bits, const char *text); // NULL is empty

typedef ARRAY(char *) BrsStrings;
void brs_strings_free(BrsStrings *strings);

Uuid brs_read_uuid(BitReader *bits);
void brs_write_uuid(BitWriter *bits, Uuid id);
