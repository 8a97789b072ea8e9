// client/health.h: what the player sees of harm and of deaths.
#pragma once

#include "client/remains.h"
#include "world/vitals.h"

typedef struct Play Play;

// All zero is unhurt.
typedef struct {
    Vitals own;
    int64_t hurt_at;
    bool was_third_person; // before they died
    Remains remains;
} Health;

void health_advance(Play *play, float seconds); // after the neighbours
void health_show(Play *play);
