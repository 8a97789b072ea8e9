// net/body_tracks.h: a client's record of how entities have moved, from which it shows each a moment in the
// past.
#pragma once

#include "net/motion.h"
#include "world/world.h"

typedef struct BodyTrack BodyTrack;

// All zero is empty.
typedef struct {
    ARRAY(BodyTrack) tracks;
    Map by_index;
    size_t playing;          // tracks that have yet to come to rest
    uint64_t tick;           // of the newest snapshot
    float beat;              // ticks between snapshots
    uint64_t world_revision; // when they were last shown
} BodyTracks;

void body_tracks_free(BodyTracks *tracks);
void body_tracks_take(BodyTracks *tracks, const World *world,
                      const Players *snapshot);                     // each that is not stale
void body_tracks_take_train(BodyTracks *tracks, TrainShape *shape); // leaves it empty
// Moves the world's entities. `safe_tick` is the latest that has surely come, and `ticks` have passed since
// the last call. A track has the last word on its entity's pose, since a patch may be older.
void body_tracks_show(BodyTracks *tracks, World *world, double safe_tick, double ticks);
void body_tracks_show_again(BodyTracks *tracks); // something else has moved the entities
// False unless it is known where the entity was at the newest snapshot.
bool body_tracks_newest(const BodyTracks *tracks, uint32_t entity_index, EntityMotion *out);
