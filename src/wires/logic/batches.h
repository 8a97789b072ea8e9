// wires/logic/batches.h: runs truth tables 32 at a time, with AVX2.
//
// Values are bits. A batch is up to 32 tables that do not read each other, and its results are one word. It
// finds its operands by shuffling bytes out of windows of 128 bits.
#pragma once

#include "wires/logic/tables.h"

typedef struct Batches Batches;

// NULL if one table after another would be quicker, as in logic that is deep and narrow.
Batches *batches_of(const TableList *list, uint32_t input_count, uint32_t output_count);
void batches_destroy(Batches *batches); // NULL is fine
// Both arrays have room for 32 bytes more.
void batches_run(Batches *batches, const uint8_t *inputs, uint8_t *outputs);
