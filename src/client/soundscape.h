// client/soundscape.h: the sounds that go on: emitters, engines and the weather.
#pragma once

#include "world/sounds.h"
#include "world/world.h"

typedef struct Play Play;

typedef struct {
    BrickId brick;
    Name component;
    Blob *data; // a reference to the fields that `clip` was found from
    Clip clip;
} Hummer;
typedef ARRAY(Hummer) HummerList;

// All zero is empty.
typedef struct {
    HummerList emitters, engines, thrusters; // that are near
    int64_t searched_at;
    uint64_t searched_state; // of the world, the packs and the player's place
    bool is_under_roof;
    float shelter; // follows that, from 0 to 1
} Soundscape;

void soundscape_advance(Play *play, float seconds);
void soundscape_free(Soundscape *soundscape); // leaves it empty
