// base/progress.h: how long work tells its caller where it is.
#pragma once

// All zero reports nowhere. `report` is called on the thread that started the work.
typedef struct {
    void (*report)(void *context, float fraction);
    void *context;
} Progress;

static inline void progress_report(Progress progress, double done, double total)
{
    if (progress.report && total > 0)
        progress.report(progress.context, (float)(done / total));
}
