#include "formats/tree/pipeline.h"

#include "base/integer.h"
#include "base/memory.h"

enum { MOST_IN_FLIGHT = 16 };

typedef struct {
    const Pipeline *pipeline;
    void *slot;
    JobGroup group;
    Err result;
    Error error;
} Flight;

static void work(void *context)
{
    Flight *flight = context;
    flight->result = flight->pipeline->work(flight->slot, &flight->error);
}

Err pipeline_run(const Pipeline *pipeline, size_t count, void *context, Jobs *jobs, Error *error)
{
    const size_t width = jobs ? (size_t)int_min(2 * jobs_worker_count(jobs) + 2, MOST_IN_FLIGHT) : 1;
    Flight *flights = NEW_ARRAY(Flight, width);
    Err result = ERR_NONE;
    for (size_t begun = 0, landed = 0; landed < begun || (begun < count && !result);) {
        if (!result && begun < count && begun - landed < width) {
            Flight *flight = &flights[begun % width];
            flight->pipeline = pipeline;
            flight->slot = mem_alloc(1, pipeline->slot_size);
            result = pipeline->begin(context, begun++, flight->slot, error);
            if (!result)
                jobs_submit(count > 1 ? jobs : NULL, &flight->group, work, flight);
            continue;
        }
        Flight *flight = &flights[landed++ % width];
        jobs_wait(jobs, &flight->group);
        if (!result && flight->result)
            result = error_set(error, flight->result, "%s", flight->error.message);
        if (!result)
            result = pipeline->finish(context, flight->slot, error);
        pipeline->release(flight->slot);
        free(flight->slot);
    }
    free(flights);
    return result;
}
