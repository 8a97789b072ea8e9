// client/crowd.h: the other players, as snapshots show them. Times are nanoseconds as from clock_now().
#pragma once

#include "base/map.h"
#include "client/movement.h"

enum { CROWD_MAX_PLAYERS = 1536 }; // then a newcomer replaces the one who was heard of longest ago

typedef struct Stranger Stranger;

// All zero is empty.
typedef struct {
    ARRAY(Stranger) players;
    Map index_of_id;
    uint64_t tick;   // of the newest snapshot
    bool has_news;   // since the last advance
    int64_t now;     // of the last advance
    double clock;    // the tick whose snapshot would come at `now`, if it came as early as any does
    double lateness; // ticks by which they have lately been later than that, at worst
} Crowd;

void crowd_free(Crowd *crowd);
void crowd_take(Crowd *crowd, const Players *players, PlayerId self); // ticks must ascend
void crowd_advance(Crowd *crowd, int64_t now);                        // after taking all that has come
void crowd_sample(const Crowd *crowd, const World *world, int64_t now, OtherPlayerList *out);
