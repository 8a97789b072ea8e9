// game/match/state.h: what the files of this folder share. Private to this layer.
#pragma once

#include "game/match.h"
#include "game/sights.h"

enum { MODE_MOST_UNDONE = 16 };

typedef struct {
    PlayerId player; // zero: the mode's own
    uint32_t instance;
} ChipSet;

typedef struct {
    ARRAY(About) earlier; // bundles, oldest first
    uint64_t ends_at;     // the tick at which the phase does; zero: never
    uint64_t started_at;
    int sides_at_start;
    bool is_unbalanced, needs_reset, needs_chips, has_new_people;
    SpawnPointList spawns, goals; // while the game's `spawn` has `knows_pads`
    Random random;
    ARRAY(ChipSet) chips;
    Map entity_teams;
    NewsList fresh;
} Match;

// rounds.c
void match_start(Game *game); // in a new world
void match_stop(Game *game);
void match_tick(Game *game);
void match_reach_goal(Game *game, Member *member, BrickId goal);

// settings.c
void match_load(Game *game);

// teams.c
void match_admit(Game *game, Member *member); // who has joined, and has yet to spawn
void match_part(Game *game, Member *member);  // who is about to leave
void match_deal_teams(Game *game);            // for a new round
bool match_place(Game *game, Member *member); // at a spawn point of their team's; false if there is none
void match_equip(Game *game, Member *member); // who has just spawned
void match_renew_standing(Game *game, Member *member);
bool match_is_due_back(const Game *game, const Member *member); // from the dead
const SpawnPointList *match_goals(Game *game);

// fillers.c
void fillers_balance(Game *game);
void filler_renew(Game *game, Member *member); // as its team now has it
void fillers_dismiss(Game *game, bool only_stand_ins);
void fillers_stand_in(Game *game, const Member *leaver);
bool fillers_make_way(Game *game, Member *returner); // false if none stood in for them

// chips.c
void chips_tick(Game *game);

// news.c
void news_turn(Game *game);
void news_free(NewsList *list);

// errands.c
void errand_for_match(Game *game, Errand *errand);
