#include "server/keeping/background.h"

#include <stddef.h>

static void run_background(void *context)
{
    Background *background = context;
    background->result = background->run(background->context, &background->error);
    atomic_store(&background->is_over, true);
}

void background_start(Background *background, Err (*run)(void *context, Error *error), void *context)
{
    *background = (Background){.is_out = true, .run = run, .context = context};
    background->thread = thread_start(run_background, background);
}

void background_wait(Background *background)
{
    if (background->thread)
        thread_join(background->thread);
    background->thread = NULL;
}

bool background_collect(Background *background)
{
    if (!background->is_out || !atomic_load(&background->is_over))
        return false;
    background_wait(background);
    background->is_out = false;
    return true;
}
