// game/bots/state.h: what the files of this folder share. Private to this layer.
#pragma once

#include "base/hash.h"
#include "game/bots.h"
#include "game/bots/search.h"

// Times are the game's ticks.
typedef struct {
    bool has_goal, is_casual; // a casual goal is not worth a long search
    Question question;
    bool is_asking;
    uint64_t asked_at, retry_at;
    int failures;
    Path path; // empty: it stands
    size_t next;
    Vec3 checked_point;     // that it headed for at the last check
    float checked_distance; // the least that it has been from that
    int stuck;              // checks in a row at which it had not got on
    uint64_t sidesteps_until;
    float side;
} Walk;

typedef struct {
    PlayerId focus;
    bool is_in_sight;
    uint64_t seen_at, fires_at, turns_at;
    Vec3 seen_place, miss; // the second is added to the direction of its aim
    Vec3 dodge;
} Fight;

struct Bot {
    Uuid owner;
    BotTraits traits;
    Pose home;
    Random random;
    Walk walk;
    Fight fight;
    uint64_t rests_until;
    bool is_filler;  // of a team: the game mode made it
    Uuid stands_for; // a player who has left; zero: nobody
    // Of its spawn point, if it has one.
    BrickId spawn;
    Blob *fields, *outfit; // one reference each, to what it was last set from
    uint64_t confirmed_at;
};

typedef struct {
    Terrain terrain;
    Search search;
    PlayerId asker; // of that search; zero: there is none
    uint64_t searches;
    size_t count;
    Map by_spawn; // ids
} Bots;

// bots.c
void bots_steer(Game *game); // gives each its input
void bots_stop(Game *game);
void bot_go_home(Game *game, Member *member);
void bot_forget(Game *game, Member *member); // its fight and its walk, as it respawns
bool bot_may_fight(const Game *game, const Member *member, const Member *other);
bool bot_is_due_back(const Game *game, const Member *member); // from the dead

// walking.c
typedef struct {
    Vec3 way; // level, and at most 1 long
    bool jumps;
} Stride;
void walk_to(const Game *game, Member *member, Vec3 goal, bool is_casual);
void walk_stop(Walk *walk);
bool walk_has_failed(const Walk *walk);
Stride walk_on(Game *game, Member *member);
void walks_search(Game *game);
void walks_follow_changes(Game *game, const ChangeList *changes);

// fighting.c
void fight_look(Game *game, Member *member); // at its turn
Vec3 fight_aim(Game *game, Member *member, const Member *enemy);
void fight_fire(Game *game, Member *member, const Member *enemy, Vec3 aim);
float fight_distance(const Member *member); // that it likes to keep

// spawns.c
void bot_spawns_tick(Game *game);

static inline bool bot_by_chance(struct Bot *bot, float share)
{
    return random_unit(&bot->random) < share;
}
