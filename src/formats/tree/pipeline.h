// formats/tree/pipeline.h: streams items through workers in order, with only a few of them in memory.
#pragma once

#include "base/error.h"
#include "platform/jobs.h"

// Each item gets a zeroed slot. All but `work` run on the calling thread, in the order of the items.
typedef struct {
    size_t slot_size;
    Err (*begin)(void *context, size_t index, void *slot, Error *error);
    Err (*work)(void *slot, Error *error);
    Err (*finish)(void *context, void *slot, Error *error);
    void (*release)(void *slot); // follows every `begin`, also after a failure
} Pipeline;

// Stops at the first failure.
MUST_USE Err pipeline_run(const Pipeline *pipeline, size_t count, void *context, Jobs *jobs, Error *error);
