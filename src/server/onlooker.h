// server/onlooker.h: what one client has been told of the other players, and whom its next snapshot shows.
#pragma once

#include "net/motion.h"

// How a player appears to everyone. All zero is fine to start from.
typedef struct {
    Glimpse glimpse; // with the whole ghost, or none
    // These grow with each change.
    uint32_t body_revision, ghost_revision, look_revision;
} Appearance;

void appearance_update(Appearance *appearance, const Glimpse *glimpse);

typedef struct Sighting Sighting;
typedef struct Candidate Candidate;

// All zero knows nobody.
typedef struct {
    ARRAY(Sighting) sightings; // by ascending id
    uint32_t sent;             // the number of the last snapshot
    uint32_t newest_heard;
    uint64_t heard;              // bit i: the snapshot that is i before `newest_heard` has arrived
    ARRAY(Candidate) candidates; // scratch
} Onlooker;

void onlooker_free(Onlooker *onlooker);
void onlooker_forget(Onlooker *onlooker); // the client has started anew
void onlooker_take_receipt(Onlooker *onlooker, Receipt receipt);

typedef enum { FATE_OPEN, FATE_HEARD, FATE_LOST } SnapshotFate;

SnapshotFate onlooker_fate(const Onlooker *onlooker,
                           uint32_t snapshot); // one that is long past counts as lost
// Fills in the number and the others of a snapshot that has its tick, and takes it as sent. `everyone` is by
// ascending id, and has `self` among them.
void onlooker_choose(Onlooker *onlooker, const Appearance *self, const Appearance *everyone, size_t count,
                     Players *snapshot);
