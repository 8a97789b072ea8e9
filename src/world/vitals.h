// world/vitals.h: a character's health as plain data. game/life.h gives it behaviour.
#pragma once

#include "world/avatar.h"

enum { FULL_HEALTH = 100 };

typedef enum { HARM_NONE, HARM_BRICK, HARM_FALL, HARM_CRASH, HARM_WEAPON, HARM_WIRES, HARM_COUNT } Harm;

typedef struct {
    PlayerId player;
    uint8_t lost; // of FULL_HEALTH. All of it: they are dead
    Harm harm;    // the latest
} Vitals;

static inline bool vitals_are_dead(Vitals vitals)
{
    return vitals.lost == FULL_HEALTH;
}
