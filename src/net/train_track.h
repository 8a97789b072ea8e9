// net/train_track.h: a client's record of one train's freedoms, from which all its parts are shown in mesh.
#pragma once

#include "net/trains.h"

typedef struct TrainTrack TrainTrack;

TrainTrack *train_track_create(TrainShape shape); // takes it
void train_track_destroy(TrainTrack *track);      // NULL is fine
const TrainShape *train_track_shape(const TrainTrack *track);
bool train_track_take(TrainTrack *track, const TrainNews *news,
                      uint64_t tick);                 // false if it is of another shape
uint64_t train_track_newest(const TrainTrack *track); // its tick
// As train_move(). False if that is before all that it knows, or if any part would be out of the world.
bool train_track_move(const TrainTrack *track, double tick, EntityMotion *motions);
