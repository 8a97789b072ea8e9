// client/fray_view.h: what the player sees of a fight: tracers, projectiles, explosions, hits and pickups.
#pragma once

#include "game/ballistics.h"
#include "world/happening.h"

typedef struct Play Play;

enum { FEED_LINES = 5 };

// Times are as Play's `now`.
typedef struct {
    Vec3 from, to;
    WeaponId weapon;
    int64_t at;
} Streak;

typedef struct {
    Flight flight;
    Vec3 error; // from where it is to where it is drawn: it leaves the muzzle, and not the eye
    bool has_ended;
    int unheard; // ticks
} ShownFlight;

typedef struct {
    char text[200];
    bool is_own;
    int64_t at;
} FeedLine;

typedef struct {
    BrickId brick;
    Name component;
    Goods goods;
} NearPickup;

// All zero is empty.
typedef struct {
    ARRAY(Streak) streaks;
    ARRAY(ShownFlight) flights;
    float tick_share;                        // that has passed since they last moved
    int64_t touched_at, hit_at, defeated_at; // somebody: as the client has it, and as the server does
    int64_t hurt_at;
    Vec3 hurt_from;
    FeedLine feed[FEED_LINES]; // newest first
    ARRAY(NearPickup) pickups;
    int64_t searched_at;
    uint64_t searched_revision;
    Vec3 searched_place;
} FrayView;

void fray_view_take(Play *play, const Happening *happening);
void fray_view_advance(Play *play, float seconds); // after the neighbours
void fray_view_free(FrayView *view);               // leaves it empty

// shot_weapons.c
Vec3 own_muzzle(const Play *play);
#define STREAK_SECONDS 0.12F
