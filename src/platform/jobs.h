// platform/jobs.h: a pool of worker threads that sleep when there is nothing to do.
//
// Wherever a Jobs pointer is asked for, NULL means "do it now, on this thread".
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct Jobs Jobs;

// Counts unfinished jobs. Starts as all zero, and must outlive them.
typedef struct {
    atomic_uint unfinished;
} JobGroup;

Jobs *jobs_create(int workers); // 0: one per processor
void jobs_destroy(Jobs *jobs);  // finishes what is queued first
int jobs_worker_count(const Jobs *jobs);

// Jobs start in the order given. Any thread may submit.
void jobs_submit(Jobs *jobs, JobGroup *group, void (*run)(void *context), void *context);

// Once true, all that the group's jobs wrote is visible to the caller.
bool jobs_done(const JobGroup *group);
// Runs the group's queued jobs on this thread, then sleeps until the rest are done.
void jobs_wait(Jobs *jobs, JobGroup *group);

// Calls run(context, index) for every index below `count`, in parallel, and returns when all are done.
void jobs_for_each(Jobs *jobs, size_t count, void (*run)(void *context, size_t index), void *context);
