// server/replay.h: runs a server again from its recording, as fast as it goes.
//
// The recording is untrusted. The replay opens no port, starts no plugin, and touches no file but in a
// temporary folder of its own. Errors name the recording.
#pragma once

#include "server/server.h"

typedef struct Replay Replay;

MUST_USE Err replay_open(const char *path, Jobs *jobs, Log log, Replay **out, Error *error);
void replay_close(Replay *replay);

typedef enum {
    REPLAY_GOES_ON,
    REPLAY_CONFIRMED, // the server was stopped here, with the same hash of its state
    REPLAY_BROKE_OFF, // as by a crash
} ReplayProgress;

// Up to the end of the next tick. It fails where the game is no longer the recorded one.
MUST_USE Err replay_tick(Replay *replay, ReplayProgress *out, Error *error);
Game *replay_game(const Replay *replay);
