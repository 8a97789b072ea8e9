// game/staging.h: a player's large edit, undo or redo, done beside the tick.
//
// It is applied to a copy of the world on another thread, judged a part in each tick, and then put in the
// world's place at once. From beginning to end nothing else may change the world, and the member must stay.
//
//     staging = staging_of_history(game, member, HISTORY_UNDO);
//     for (StageStep step = STAGE_WORK; step != STAGE_DONE; step = staging_advance(staging)) // once a tick
//         if (step == STAGE_WORK)
//             staging_work(staging, true, &deed); // on any thread
//     ending = staging_end(staging);
#pragma once

#include "game/game.h"

typedef struct Staging Staging;

Staging *staging_of_edit(Game *game, Member *member, EditManner manner);
// Gives it its edit, or says why there is none, before the first staging_work() and on that thread.
void staging_take_edit(Staging *staging, Edit edit, const Error *failure);
// NULL for a step that is small, or is refused outright: the plain call of game/game.h serves then.
Staging *staging_of_history(Game *game, Member *member, HistoryWay way);

typedef enum { STAGE_WORK, STAGE_JUDGE, STAGE_DONE } StageStep;

// With `needs_inverse`, the deed has one. Returns whether there is a deed, which may yet be refused.
bool staging_work(Staging *staging, bool needs_inverse, Deed *deed);
bool staging_judge(Staging *staging); // the tick may do that meanwhile. False if there was nothing to judge
StageStep staging_advance(Staging *staging);

typedef struct {
    Outcome outcome;
    BrickId first_id; // of an edit's new bricks
    bool was_skipped; // nothing of that step could be taken back, so ask for the next
    Error refusal;
} Ending;
Ending staging_end(Staging *staging); // frees it
