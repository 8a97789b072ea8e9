#include "platform/jobs.h"

#include "base/memory.h"
#include "platform/thread.h"

typedef struct Job {
    struct Job *next;
    JobGroup *group;
    void (*run)(void *context);
    void *context;
} Job;

struct Jobs {
    Mutex *mutex; // guards the queue and `stopping`
    Condition *queued, *finished;
    Job *first, **tail;
    bool stopping;
    ARRAY(Thread *) workers;
};

// Called, and returns, with the mutex held.
static void take_and_run(Jobs *jobs, Job **link)
{
    Job *job = *link;
    *link = job->next;
    if (!job->next)
        jobs->tail = link;
    mutex_unlock(jobs->mutex);
    job->run(job->context);
    mutex_lock(jobs->mutex);
    atomic_fetch_sub(&job->group->unfinished, 1);
    condition_wake_all(jobs->finished);
    free(job);
}

static void work(void *context)
{
    Jobs *jobs = context;
    mutex_lock(jobs->mutex);
    while (jobs->first || !jobs->stopping) {
        if (jobs->first)
            take_and_run(jobs, &jobs->first);
        else
            condition_wait(jobs->queued, jobs->mutex);
    }
    mutex_unlock(jobs->mutex);
}

Jobs *jobs_create(int workers)
{
    Jobs *jobs = NEW(Jobs);
    jobs->mutex = mutex_create();
    jobs->queued = condition_create();
    jobs->finished = condition_create();
    jobs->tail = &jobs->first;
    for (int left = workers > 0 ? workers : processor_count(); left > 0; left--)
        array_push(&jobs->workers, thread_start(work, jobs));
    return jobs;
}

void jobs_destroy(Jobs *jobs)
{
    if (!jobs)
        return;
    mutex_lock(jobs->mutex);
    jobs->stopping = true;
    condition_wake_all(jobs->queued);
    mutex_unlock(jobs->mutex);
    for (size_t i = 0; i < jobs->workers.count; i++)
        thread_join(jobs->workers.items[i]);
    array_free(&jobs->workers);
    condition_destroy(jobs->finished);
    condition_destroy(jobs->queued);
    mutex_destroy(jobs->mutex);
    free(jobs);
}

int jobs_worker_count(const Jobs *jobs)
{
    return jobs ? (int)jobs->workers.count : 1;
}

void jobs_submit(Jobs *jobs, JobGroup *group, void (*run)(void *context), void *context)
{
    if (!jobs) {
        run(context);
        return;
    }
    Job *job = NEW(Job);
    *job = (Job){.group = group, .run = run, .context = context};
    atomic_fetch_add(&group->unfinished, 1);
    mutex_lock(jobs->mutex);
    *jobs->tail = job;
    jobs->tail = &job->next;
    condition_wake_all(jobs->queued);
    mutex_unlock(jobs->mutex);
}

bool jobs_done(const JobGroup *group)
{
    return atomic_load(&group->unfinished) == 0;
}

void jobs_wait(Jobs *jobs, JobGroup *group)
{
    if (!jobs)
        return;
    mutex_lock(jobs->mutex);
    while (!jobs_done(group)) {
        Job **link = &jobs->first;
        while (*link && (*link)->group != group)
            link = &(*link)->next;
        if (*link)
            take_and_run(jobs, link);
        else
            condition_wait(jobs->finished, jobs->mutex);
    }
    mutex_unlock(jobs->mutex);
}

typedef struct {
    atomic_size_t next;
    size_t count;
    void (*run)(void *context, size_t index);
    void *context;
} Loop;

static void run_loop(void *context)
{
    Loop *loop = context;
    for (size_t index; (index = atomic_fetch_add(&loop->next, 1)) < loop->count;)
        loop->run(loop->context, index);
}

void jobs_for_each(Jobs *jobs, size_t count, void (*run)(void *context, size_t index), void *context)
{
    Loop loop = {.count = count, .run = run, .context = context};
    JobGroup group = {0};
    for (size_t helper = 1; helper < count && helper < (size_t)jobs_worker_count(jobs); helper++)
        jobs_submit(jobs, &group, run_loop, &loop);
    run_loop(&loop);
    jobs_wait(jobs, &group);
}
