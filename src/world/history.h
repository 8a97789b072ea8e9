// world/history.h: the steps that one player can undo and redo. world/revert.h works out how.
#pragma once

#include "world/delta.h"

// Past either, the oldest steps are forgotten. The latest is kept whatever its size.
enum { HISTORY_DEPTH = 1000, HISTORY_BYTES = 16 << 20 };

typedef enum { HISTORY_UNDO, HISTORY_REDO } HistoryWay;

typedef struct {
    Delta *delta; // one reference
    uint32_t tag; // the caller's; it stays with the step through undo and redo
} HistoryStep;

// All zero is empty.
typedef struct {
    ARRAY(HistoryStep) steps[2]; // for each way, with the next one last
    size_t bytes;
} History;

// Retains the delta, and forgets what could be redone. One that is empty is no step.
void history_record(History *history, Delta *delta, uint32_t tag);

// Makes one step of the latest and this. False, and nothing changes, if there is none or it is too large.
bool history_extend(History *history, Delta *delta);
const HistoryStep *history_next(const History *history, HistoryWay way); // NULL when there is none
// The next step was taken back, which made `delta`: the other way will take that back.
void history_advance(History *history, HistoryWay way, Delta *delta);
void history_skip(History *history, HistoryWay way);

void history_free(History *history); // leaves it empty
