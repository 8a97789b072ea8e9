// client/foley.h: the sounds of motion and of fights: steps, landings, impacts, sliding and weapons. Each
// client finds its own, from what it sees.
#pragma once

#include "world/happening.h"
#include "world/sounds.h"

typedef struct Play Play;

// All zero stands still.
typedef struct {
    float stride; // the figure's
    Vec3 position, velocity;
    bool is_in_the_air, is_known;
} Gait;

typedef struct {
    uint32_t entity;
    Vec3 velocity;
    SoundId rubbing; // SOUND_NONE: it does not
    float rubbing_speed;
} Rumbler;

// All zero is empty.
typedef struct {
    Gait own;
    ARRAY(Rumbler) bodies; // in the world's order, as they were at the last look
    int64_t looked_at;
} Foley;

void foley_advance(Play *play);
void foley_take(Play *play, const Happening *happening, bool is_known); // it is of a projectile in flight
void foley_free(Foley *foley);
