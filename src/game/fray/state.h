// game/fray/state.h: what the files of this folder share. Private to this layer.
#pragma once

#include "game/fray.h"

// A character, an entity, or neither.
typedef struct {
    PlayerId character;
    uint32_t entity;
} Quarry;

typedef struct {
    Flight flight;
    Attack attack;
    Quarry quarry;
    Vec3 before;    // where this tick's way began
    bool has_ended; // it goes at the next tick
} Projectile;

// What an item spawn, a target or a spawner waits for.
typedef struct {
    uint64_t until; // a tick
    bool is_on;
} Timer;

typedef struct {
    ARRAY(Projectile) projectiles;
    uint32_t launched;
    HappeningList fresh; // of this tick
    ARRAY(Timer) timers;
    Map timer_places;    // by brick and component
    size_t first_device; // of the circuit's, in the next tick
} Fray;

// wounds.c
void fray_note(Game *game, Happening happening);
bool member_is_building(const Member *member); // and so safe from others
void fray_wound(Game *game, const Attack *attack, Member *victim, float damage, Vec3 from, Vec3 shove);
void fray_strike(Game *game, const Attack *attack, const Impact *impact, Ray ray); // of the scenery

// shots.c
Stature member_stature(const Member *member);
// The nearest within `*distance`, which it shortens; or NULL.
Member *fray_first_met(const Game *game, Ray ray, float girth, PlayerId spared, float *distance);
void fray_shoot(Game *game, const Attack *attack, Ray ray); // one pellet, at where they all are now
// A bot's: it needs no claims.
void fray_wield_now(Game *game, Member *member, WieldKind kind, Ray aim, int charge);

// projectiles.c. A number of zero has one chosen.
bool owner_has_room(const Game *game, Uuid owner); // for one more projectile or bot
Quarry quarry_ahead(const Game *game, Ray aim, PlayerId spared);
MUST_USE Err projectile_launch(Game *game, const Attack *attack, Flight flight, Quarry quarry, Error *error);
void projectiles_tick(Game *game);

// devices.c: item spawns, targets and projectile spawners. It gives prefab pads their turns too.
void fray_devices_tick(Game *game);
void fray_reset(Game *game); // for a new round: pickups and prefabs come back
void target_strike(Game *game, const Happening *strike);

// events.c: tells gates.
void events_tell(Game *game); // and makes the fresh happenings the game's
void events_tell_of_team(Game *game, const Member *member, TeamId team, int variant);
void events_tell_of_round(Game *game, int variant);
void events_tell_of_player(Game *game, const Member *member, int variant);
void events_follow_edit(Game *game, const Delta *delta);

static inline void fray_free(Fray *fray)
{
    array_free(&fray->projectiles);
    array_free(&fray->fresh);
    array_free(&fray->timers);
    map_free(&fray->timer_places);
}
