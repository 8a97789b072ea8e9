// world/revert.h: works out the edit that takes earlier edits back, and spares whatever came after them.
//
// A brick's place, its paint, each component, each wire and its joints go back separately, each only if it
// is still as the edit left it. What was made goes only if it is unchanged and nothing else depends on it.
// Nothing goes back to where another brick now stands.
//
//     Revert *revert = revert_begin(world, &lineage);
//     revert_take(revert, newer);
//     revert_take(revert, older);
//     const RevertReport report = revert_finish(revert, &edit);
#pragma once

#include "world/edit.h"
#include "world/lineage.h"

typedef struct Revert Revert;

// The world, and the deltas that it is given, must stay as they are until the finish.
Revert *revert_begin(const World *world, const Lineage *lineage);

// Give deltas to these two from the newest to the oldest.
void revert_take(Revert *revert, const Delta *delta);
// Someone else's work, for when the present state may not show it. A brick that it was the last to change
// stays wholly as it is, apart from its wires.
void revert_spare(Revert *revert, const Delta *delta);

typedef struct {
    uint64_t left;    // bricks and entities that do not go back all the way
    uint64_t blocked; // those of them that had no room
} RevertReport;

// Frees the Revert. The edit creates no overlap, so apply it with `allow_overlaps`. It may be empty.
RevertReport revert_finish(Revert *revert, Edit *out);
