// game/records.h: what a Game remembers about its world, and the one path by which it changes it. Private to
// this layer.
#pragma once

#include "game/ledger.h"
#include "world/body_shapes.h"
#include "world/history.h"

// Of the histories of players who have left.
enum { MOST_ABSENT_HISTORIES = 256, MOST_ABSENT_HISTORY_BYTES = 128 << 20 };

typedef struct {
    Uuid player;
    History history; // each step's tag is its Act's warrant
    bool is_stuck;   // the last call could do nothing with the next step of `stuck_way`
    HistoryWay stuck_way;
} Diary;

struct Records {
    Rules *own_rules;
    Ledger ledger;
    Lineage lineage;
    BodyShapes bodies;
    ARRAY(Diary) diaries; // of those who are away, the first has been so longest
};

Diary *game_diary(Game *game, Uuid player); // lasts until the next call
void game_load_zones(Game *game);

#define NO_WARRANT PERMISSION_COUNT

typedef struct {
    const Member *actor;
    DeedKind kind;
    // The permission of a rollback, a clearing or a load. It stands in for all other rules, and undoing the
    // deed takes it too.
    Permission warrant;
    bool is_trial;    // only checks; the actor has no catalog row yet
    bool may_pass;    // out: the refusal is of a kind that passes by itself
    Outcome *outcome; // its counts are filled in; may be NULL
} Act;

// Judges and applies the edit, keeps the actor's history and the records, and tells the listener.
MUST_USE Err game_commit(Game *game, Act *act, Edit *edit, Error *error);

// judge.c: the rules for an ordinary edit, undo or redo.
MUST_USE Err judge_delta(Game *game, const Act *act, const Delta *delta, Error *error);

// ground.c: the rules about places.
// Refuses a box that zones close to the player. `is_destination`: something will be there afterwards.
MUST_USE Err check_zones(const Game *game, Uuid player, Box box, bool is_destination, Error *error);
bool zones_waive_trust(const Game *game, Uuid player, Box box);
Box entity_extent(Game *game, const Entity *entity); // with its body and its grid's bricks, in the world
Box spawn_clearance(Game *game, const Member *asker);
// Whether applying the delta would put something solid inside the member.
bool delta_buries(const Game *game, const Delta *delta, const Member *member);
