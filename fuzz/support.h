// fuzz/support.h: what the fuzz targets share.
#pragma once

#include "formats/tree/brz.h"
#include "world/world.h"

// What libFuzzer calls, and offers.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

// Ends the run as a finding, unless `holds`.
void fuzz_require(bool holds, const char *promise, const Error *error);

// Opens a save of any format. A refusal must be one printable line, and a salvage follows it. A world must be
// fit for use: whatever it is then written as must open again, with as many bricks.
void fuzz_open_save(Bytes file);

// In the input of fuzz_mps each file of a tree is this, its path, a NUL and its content. Having no lengths,
// hashes or compression, that stays readable under any mutation.
#define FUZZ_FILE_MARK "\xf5\xf1\xe7"

// Where the parts of a .brz's header lie.
enum { BRZ_METHOD_AT = 4, BRZ_HASH_AT = 13 };

// Frees the writer, and returns its file.
Buffer fuzz_finish_brz(BrzWriter *writer);
