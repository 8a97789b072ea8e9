// client/track.h: another player's latest states, which come at uneven intervals, and a smooth way through
// them. Times are the server's ticks.
#pragma once

#include "world/avatar.h"

enum { TRACK_LENGTH = 32 };

typedef struct {
    double tick;
    PlayerState state;
    bool is_jump; // the player did not travel here, so nothing lies between this and the one before
} Waypoint;

// All zero is empty.
typedef struct {
    Waypoint points[TRACK_LENGTH]; // the oldest first
    int count;
    double shown;     // the moment that is on show
    float interval;   // about the longest between states lately, while the player moved
    Vec3 shown_error; // what late news has moved, and the picture has yet to follow
} Track;

// Ticks must ascend.
void track_add(Track *track, uint64_t tick, const PlayerState *state, bool is_jump);
// Lets `ticks` pass, a little faster or slower, to stay an interval behind `arrived`: the tick up to which
// snapshots can be counted on to have come.
void track_advance(Track *track, double ticks, double arrived);
// `ahead` of the moment on show. The track must not be empty.
PlayerState track_sample(const Track *track, double ahead);
