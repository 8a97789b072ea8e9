// wires/logic/schedule.h: sorts truth tables into batches, so that those of one read from few places.
#pragma once

#include "wires/logic/tables.h"
#include <stdbool.h>

enum { LANES = 32 };

// Values are bits here: the inputs in whole words, and then a word for each batch.
typedef struct {
    uint32_t count;
    uint32_t operands[TABLE_INPUTS][LANES];
    uint16_t truths[LANES];
} ScheduledBatch;

typedef struct {
    ARRAY(ScheduledBatch) batches;
    uint32_t *outputs;
    uint32_t levels;
} Schedule;

// False, with nothing to free, if the logic has more levels than that.
bool schedule_tables(const TableList *list, uint32_t input_count, uint32_t output_count, uint32_t most_levels,
                     Schedule *out);
void schedule_free(Schedule *schedule);
