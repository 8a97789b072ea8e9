// server/keeping/recovery.h: reads the journal that a dead game left, and brings its edits back.
#pragma once

#include "game/game.h"
#include "server/keeping/journal_format.h"

typedef struct {
    uint64_t first, bytes;
    int64_t latest; // the time of its last deed
} Segment;
typedef ARRAY(Segment) SegmentList;

// All zero has nothing to replay.
typedef struct {
    SaveMark mark; // its `edit` is the journal's last
    uint64_t unsaved_count;
    SegmentList segments;
    ARRAY(JournalEntry) entries;
    char *damage; // a line that says what had to be set aside; NULL if nothing was
} Recovery;

// For a world that was just loaded in that `state`, whose journal the caller has claimed. It gives the bricks
// the ids that they had, tries every edit on a copy, and cuts the journal where it is torn or damaged. It may
// put an earlier state in the world's place, from which the replay leads back, so that recent deeds can still
// be rolled back.
//
// ERR_INVALID: the journal is not this world's. It is untouched, and the world may have any ids.
MUST_USE Err recovery_prepare(const char *world_path, uint64_t state, World **world, Jobs *jobs,
                              Recovery *out, Error *error);
// For the game that has that world.
MUST_USE Err recovery_replay(const Recovery *recovery, Game *game, Error *error);
void recovery_free(Recovery *recovery);
