// client/gauge.h: how the connection is doing, and what has lately come over it.
// Times are nanoseconds as from clock_now().
#pragma once

#include "client/replica.h"

enum { GAUGE_MAX_PULSES = 512, PULSE_PLAYER = ARRIVAL_ENTITY + 1, PULSE_KIND_COUNT };

typedef struct {
    Arrival arrival;
    int64_t at;
} Pulse;

typedef enum { LAG_NONE, LAG_SLOW, LAG_LOSSY, LAG_SILENT } Lag;

// All zero is fresh. The figures change once a second, so they can be read.
typedef struct {
    float bytes_in, bytes_out; // a second
    float rates[PULSE_KIND_COUNT];
    Traffic traffic;
    int64_t sampled_at;
    uint32_t counts[PULSE_KIND_COUNT]; // since then

    Lag lag;
    float silence;       // seconds
    ARRAY(Pulse) pulses; // oldest first
} Gauge;

// Empties the mirror's arrivals, and keeps them for a while if `keeps_pulses`.
void gauge_advance(Gauge *gauge, Replica *replica, bool keeps_pulses, int64_t now);

// From 1 when it came down to 0.
float pulse_strength(int64_t came_at, int64_t now);
const char *pulse_title(int kind); // an ArrivalKind, or PULSE_PLAYER
Rgb pulse_color(int kind);
