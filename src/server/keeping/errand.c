#include "server/keeping/errand.h"

#include <stddef.h>

static void run_errand(void *context)
{
    Errand *errand = context;
    errand->result = errand->run(errand->context, &errand->error);
    atomic_store(&errand->is_over, true);
}

void errand_start(Errand *errand, Err (*run)(void *context, Error *error), void *context)
{
    *errand = (Errand){.is_out = true, .run = run, .context = context};
    errand->thread = thread_start(run_errand, errand);
}

void errand_wait(Errand *errand)
{
    if (errand->thread)
        thread_join(errand->thread);
    errand->thread = NULL;
}

bool errand_collect(Errand *errand)
{
    if (!errand->is_out || !atomic_load(&errand->is_over))
        return false;
    errand_wait(errand);
    errand->is_out = false;
    return true;
}
