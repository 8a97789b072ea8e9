// client/travel.h: takes a player between their own world and servers, and opens their world to others.
//
// The screens say what the player wishes, in a Play; this has the threads and sockets that it takes.
#pragma once

#include "client/play.h"
#include "platform/jobs.h"

typedef struct Travel Travel;

// `home` is the file of their own world; NULL: the starter world, made anew if `is_fresh`. Nothing starts
// until it is wished for.
Travel *travel_create(Jobs *jobs, const char *home, bool is_fresh);
// Leaves the server, or saves and closes their own world. `saved_to` receives the file that this was last
// saved to, or NULL; free() it.
MUST_USE Err travel_finish(Travel *travel, Play *play, char **saved_to, Error *error);
void travel_destroy(Travel *travel);

// Call it right after play_advance(), which may leave a replica that has failed.
// It fails only if the place where the game was started cannot be reached;
// later failures go to the screen.
MUST_USE Err travel_advance(Travel *travel, Play *play, Error *error);

// For any thread, when the process is about to end: saves their own world, and says how that went.
void travel_rescue(Travel *travel, Error *outcome);
