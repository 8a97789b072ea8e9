#include "world/history.h"

#include <string.h>

static void forget(History *history, HistoryWay way, size_t index)
{
    HistoryStep *step = &history->steps[way].items[index];
    history->bytes -= step->delta->bytes;
    delta_release(step->delta);
    memmove(step, step + 1, (--history->steps[way].count - index) * sizeof *step);
}

static void forget_all(History *history, HistoryWay way)
{
    while (history->steps[way].count)
        history_skip(history, way);
    array_free(&history->steps[way]);
}

static void push(History *history, HistoryWay way, Delta *delta, uint32_t tag)
{
    array_push(&history->steps[way], (HistoryStep){delta_retain(delta), tag});
    history->bytes += delta->bytes;
    for (HistoryWay from = HISTORY_UNDO; from <= HISTORY_REDO; from++)
        while (history->steps[from].count > (from == way) &&
               (history->bytes > HISTORY_BYTES || history->steps[from].count > HISTORY_DEPTH))
            forget(history, from, 0);
}

void history_record(History *history, Delta *delta, uint32_t tag)
{
    if (delta_is_empty(delta))
        return;
    forget_all(history, HISTORY_REDO);
    push(history, HISTORY_UNDO, delta, tag);
}

bool history_extend(History *history, Delta *delta)
{
    enum { MOST_FOLDED = 2048 }; // each call goes through them all
    const HistoryStep *latest = history_next(history, HISTORY_UNDO);
    if (!latest || latest->delta->bricks.count + delta->bricks.count > MOST_FOLDED)
        return false;
    const uint32_t tag = latest->tag;
    Delta *both = delta_fold((Delta *[]){latest->delta, delta}, 2);
    history_skip(history, HISTORY_UNDO);
    history_record(history, both, tag);
    delta_release(both);
    return true;
}

const HistoryStep *history_next(const History *history, HistoryWay way)
{
    const size_t count = history->steps[way].count;
    return count ? &history->steps[way].items[count - 1] : NULL;
}

void history_advance(History *history, HistoryWay way, Delta *delta)
{
    const uint32_t tag = history->steps[way].items[history->steps[way].count - 1].tag;
    history_skip(history, way);
    push(history, way == HISTORY_UNDO ? HISTORY_REDO : HISTORY_UNDO, delta, tag);
}

void history_skip(History *history, HistoryWay way)
{
    forget(history, way, history->steps[way].count - 1);
}

void history_free(History *history)
{
    forget_all(history, HISTORY_UNDO);
    forget_all(history, HISTORY_REDO);
}
